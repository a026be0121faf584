export const SLOW_UPLOAD_MS = 3000;

interface Uploading {
  tags: ['busy'];
  initial: 'sending';
  states: {
    sending: { description: string; after: { slowUpload: { target: 'slow'; description: string } } };
    slow: { description: string; on: { CANCEL: { target: string; description: string } } };
  };
}

/** The inside of a state that sends a file: once it is slow, it says so and can be cancelled. */
export function uploading(cancelTarget: string): Uploading {
  return {
    tags: ['busy'],
    initial: 'sending',
    states: {
      sending: {
        description: 'The upload has just begun.',
        after: {
          slowUpload: { target: 'slow', description: `Still going after ${SLOW_UPLOAD_MS / 1000} seconds` },
        },
      },
      slow: {
        description: 'The upload is taking a while, and can be cancelled.',
        on: { CANCEL: { target: cancelTarget, description: 'Cancels the upload' } },
      },
    },
  };
}
