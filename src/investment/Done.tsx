import type { ReactNode } from 'react';
import { AllDone } from '../ui/AllDone.tsx';
import { ButtonLink } from '../ui/Button.tsx';
import { EmailLink, PhoneLink } from '../ui/ContactLinks.tsx';
import { Message } from '../ui/Message.tsx';
import { Reference } from '../wizard/parts.tsx';
import type { InvestmentView } from './view.ts';

export function Done({ snapshot }: InvestmentView): ReactNode {
  if (snapshot.matches({ done: 'sent' })) {
    return (
      <AllDone>
        <p>
          Your reference is <Reference>{snapshot.context.result?.reference}</Reference>. We are emailing you a
          copy.
        </p>
      </AllDone>
    );
  }
  return (
    <Message icon="alert" heading="Your details were not sent" actions={<ButtonLink to="/">HOME</ButtonLink>}>
      <p>
        We cannot take investment requests on this site just now. To reach an advisor, call <PhoneLink /> or
        write to <EmailLink />.
      </p>
    </Message>
  );
}
