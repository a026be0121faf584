import type { ReactNode } from 'react';
import { ButtonLink } from './Button.tsx';
import { Message } from './Message.tsx';

/** The last page of an investment request. Children follow the message: a reference, say. */
export function AllDone({ children }: { children?: ReactNode }): ReactNode {
  return (
    <Message icon="check" heading="All done!" actions={<ButtonLink to="/">HOME</ButtonLink>}>
      <p>Now sit back, relax. Your Investment advisor will be in touch shortly.</p>
      {children}
    </Message>
  );
}
