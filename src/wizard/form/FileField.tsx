import { useCallback, type ComponentProps, type ReactNode } from 'react';
import { Button } from '../../ui/Button.tsx';
import { Icon } from '../../ui/Icon.tsx';
import { describedBy, FieldFrame, useField, type ControlProps } from './FieldFrame.tsx';
import { FilePicker, PREPARING } from './FilePicker.tsx';

function Thumbnail({ file }: { file: File }): ReactNode {
  const show = useCallback(
    (image: HTMLImageElement) => {
      const url = URL.createObjectURL(file);
      image.src = url;
      return () => URL.revokeObjectURL(url);
    },
    [file],
  );
  return file.type === 'application/pdf' ? (
    <Icon name="file" size={26} />
  ) : (
    <img ref={show} alt={`Preview of ${file.name}`} />
  );
}

type Look = Pick<ComponentProps<typeof FilePicker>, 'headline' | 'detail' | 'picture'>;

const TICK = <Icon name="check" size={26} />;

function describe({ file, stored, lost, advice }: NonNullable<ControlProps['upload']>): Look {
  if (advice) return {};
  const picture = file && <Thumbnail file={file} />;
  if (file) return { headline: file.name, detail: 'Ready to send. Tap to change.', picture };
  if (lost) {
    const detail = `The page reloaded before it was sent.${stored ? ` Otherwise we keep ${stored}.` : ''}`;
    return { headline: `Please choose ${lost} again`, detail };
  }
  return stored ? { headline: stored, detail: 'We have this. Tap to replace it.', picture: TICK } : {};
}

export function FileField({ upload, ...props }: ControlProps): ReactNode {
  const { frame, input } = useField(props);
  if (!upload) return null;
  const shown = { ...frame, error: upload.isPreparing ? undefined : (upload.advice ?? frame.error) };
  const earlier = upload.file?.name ?? upload.stored;
  return (
    <FieldFrame {...shown}>
      <FilePicker
        id={input.id}
        name={input.name}
        ref={input.ref}
        {...describedBy(shown)}
        {...(upload.isPreparing ? PREPARING : describe(upload))}
        disabled={props.isLocked}
        onPick={upload.onPick}
      />
      {upload.advice && earlier && !upload.isPreparing && (
        <Button variant="quiet" onClick={upload.onKeep}>{`Keep ${earlier}`}</Button>
      )}
    </FieldFrame>
  );
}
