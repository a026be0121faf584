/** Posts a form by XMLHttpRequest, since `fetch` cannot say how much of it has gone. */
let percent: number | undefined;
const watchers = new Set<() => void>();

/** Of the upload in flight. It is only shown, so it is no part of a chart. */
export const uploadProgress = {
  read: (): number | undefined => percent,
  report(sent: number | undefined): void {
    percent = sent;
    for (const watcher of watchers) watcher();
  },
  watch: (watcher: () => void): (() => void) => {
    watchers.add(watcher);
    return () => watchers.delete(watcher);
  },
};

export function upload(
  url: URL,
  headers: Record<string, string>,
  form: FormData,
  signal: AbortSignal,
): Promise<Response> {
  const request = new XMLHttpRequest();
  request.open('POST', url);
  for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
  request.upload.onprogress = ({ loaded, total }) =>
    uploadProgress.report(total ? Math.floor((100 * loaded) / total) : undefined);
  signal.addEventListener('abort', () => request.abort());
  uploadProgress.report(undefined);
  const ended = new Promise((resolve) => (request.onloadend = resolve));
  request.send(form);
  // With no reply the status is 0, which Response refuses.
  return ended.then(() => new Response(request.responseText || null, { status: request.status }));
}
