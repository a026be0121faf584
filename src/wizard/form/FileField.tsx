import { use, useCallback, useRef, useState, type ReactNode } from 'react';
import * as v from 'valibot';
import { Icon } from '../../ui/Icon.tsx';
import { TypedAnswersContext } from '../typed-answers.ts';
import { describedBy, FieldFrame, useField, type Hinted } from './Field.tsx';
import { FilePicker, PREPARING } from './FilePicker.tsx';
import { prepareFile } from './prepare-file.ts';

/** The picked file's name is kept with the typed answers, to ask for it again after a reload. */
const PICKED_NAME = 'pickedFile';

export function requiredFile(message: string): v.GenericSchema<string> {
  return v.pipe(v.string(), v.nonEmpty(message));
}

export interface Upload {
  picked: File | null;
  /** The name of the file that the server already holds. */
  stored: string | null;
  lost: string | null;
  advice: string | undefined;
  isPreparing: boolean;
  /** The form's `file` value: a name when there is something to send or to keep. */
  name: string;
  pick: (file: File, onName: (name: string) => void) => void;
  /** Waits for a photo that is still being shrunk. */
  whenReady: () => Promise<File | null>;
}

export function useUpload(form: string, stored: string | null): Upload {
  const typed = use(TypedAnswersContext);
  const [picked, setPicked] = useState(() => typed.file(form));
  const [advice, setAdvice] = useState<string>();
  const [isPreparing, setIsPreparing] = useState(false);
  const picking = useRef<Promise<unknown>>(Promise.resolve());

  async function keep(file: File): Promise<string> {
    setIsPreparing(true);
    const prepared = await prepareFile(file);
    setIsPreparing(false);
    setAdvice('advice' in prepared ? prepared.advice : undefined);
    if ('file' in prepared) {
      typed.keepFile(form, prepared.file);
      typed.keep(form, PICKED_NAME, file.name);
      setPicked(prepared.file);
    }
    return typed.file(form)?.name ?? stored ?? '';
  }

  return {
    picked,
    stored,
    advice,
    isPreparing,
    lost: picked ? null : (typed.values(form)[PICKED_NAME] ?? null),
    name: picked?.name ?? stored ?? '',
    pick(file, onName) {
      // In turn, so that a slow photo cannot overwrite one picked after it.
      picking.current = picking.current.then(() => keep(file)).then(onName);
    },
    whenReady: () => picking.current.then(() => typed.file(form)),
  };
}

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

function describe({ picked, stored, lost }: Upload): {
  headline?: string;
  detail?: string;
  picture?: ReactNode;
} {
  if (picked)
    return {
      headline: picked.name,
      detail: 'Ready to send. Tap to change.',
      picture: <Thumbnail file={picked} />,
    };
  if (lost) {
    const otherwise = stored ? ` Otherwise we keep ${stored}.` : '';
    return {
      headline: `Please choose ${lost} again`,
      detail: `The page reloaded before it was sent.${otherwise}`,
    };
  }
  if (stored)
    return {
      headline: stored,
      detail: 'We have this. Tap to replace it.',
      picture: <Icon name="check" size={26} />,
    };
  return {};
}

export function FileField({ upload, ...props }: Hinted & { upload: Upload }): ReactNode {
  const { frame, change, input } = useField(props);
  const shown = { ...frame, error: upload.advice ?? frame.error };
  return (
    <FieldFrame {...shown}>
      <FilePicker
        id={input.id}
        name={input.name}
        ref={input.ref}
        {...describedBy(shown)}
        {...(upload.isPreparing ? PREPARING : describe(upload))}
        disabled={props.isLocked}
        onPick={(file) => upload.pick(file, change)}
      />
    </FieldFrame>
  );
}
