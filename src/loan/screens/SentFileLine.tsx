import { useEffect, useRef, type ReactNode } from 'react';
import type { SentFile } from '../../../domain/contract/submitted.ts';
import { formatMoment } from '../../../domain/dates.ts';
import { FILE_ADVICE } from '../../../domain/files.ts';
import { STEP_KINDS } from '../../../domain/loan/documents.ts';
import { passwordFields } from '../../../domain/loan/start.ts';
import { ownNameOf } from '../../../machines/loan/progress.ts';
import { Button } from '../../ui/Button.tsx';
import { Icon } from '../../ui/Icon.tsx';
import { Field } from '../../wizard/form/Field.tsx';
import { Form } from '../../wizard/form/Form.tsx';
import { useAnswers } from '../../wizard/form/use-answers.ts';
import { reveal } from '../../wizard/parts.tsx';
import type { LoanView } from '../view.ts';

interface FileLineProps {
  name: string;
  /** Stands in for the children, which say where the file has got to. */
  fault: string | undefined;
  /** It is scrolled to: a file that is on its way, or a fault in one that was picked here. */
  isNews?: boolean;
  action?: ReactNode;
  below?: ReactNode;
  children: string;
}

export function FileLine({ name, fault, isNews = true, action, below, children }: FileLineProps): ReactNode {
  const line = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isNews) reveal(line.current);
  }, [fault, isNews]);
  return (
    <li ref={line} data-fault={fault ? '' : undefined}>
      <Icon name={fault ? 'alert' : 'file'} />
      <div>
        <strong>{name}</strong>
        <output>{fault ?? children}</output>
      </div>
      {action}
      {below}
    </li>
  );
}

function PasswordForm({ id, snapshot, send }: LoanView & { id: string }): ReactNode {
  const isChosen = snapshot.context.fileId === id;
  const problem = isChosen ? snapshot.context.problem : null;
  const { field, submit } = useAnswers(
    { snapshot: { hasTag: (tag) => snapshot.hasTag(tag), context: { problem } }, send },
    { fields: passwordFields, checksOn: 'try' },
  );
  return (
    <Form onSubmit={() => submit(({ password }) => send({ type: 'GIVE_PASSWORD', id, password }))}>
      <Field {...field('password')} />
      <Button
        type="submit"
        busy={isChosen && snapshot.matches({ documents: 'checkingPassword' })}
        disabled={snapshot.hasTag('busy')}
      >
        Check password
      </Button>
    </Form>
  );
}

const LOCKED = 'This PDF is locked. Enter its password, so that we can read it.';
const LOCKED_ELSEWHERE = 'This PDF is locked. Choose it again above, and we will ask for its password.';

export function SentFileLine({ file, ...view }: LoanView & { file: SentFile }): ReactNode {
  const { snapshot, send } = view;
  const { id, kind, sent_at, problem } = file;
  const name = ownNameOf(snapshot.context, id);
  const takesPassword = problem === 'password_needed' && !STEP_KINDS.includes(kind);
  const fault = takesPassword
    ? name
      ? LOCKED
      : LOCKED_ELSEWHERE
    : problem
      ? FILE_ADVICE[problem]
      : undefined;
  const canTakeBack = name !== undefined && file.can_take_back;
  return (
    <FileLine
      name={name ?? 'A file'}
      fault={fault}
      isNews={Object.keys(snapshot.context.sentFiles).pop() === id && Boolean(file.problem)}
      action={
        canTakeBack && (
          <Button
            variant="quiet"
            aria-label={`Take back ${name}`}
            disabled={snapshot.hasTag('busy')}
            onClick={() => send({ type: 'TAKE_BACK', id })}
          >
            Take back
          </Button>
        )
      }
      below={takesPassword && name && <PasswordForm {...view} id={id} />}
    >
      {`Sent ${formatMoment(new Date(sent_at))}`}
    </FileLine>
  );
}
