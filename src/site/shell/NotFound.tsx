import type { ReactNode } from 'react';
import { ButtonLink } from '../../ui/Button.tsx';
import { Message } from '../../ui/Message.tsx';
import { ContactLink } from '../parts/actions.tsx';
import { SiteLayout } from './SiteLayout.tsx';

export function NotFound(): ReactNode {
  const actions = (
    <>
      <ButtonLink to="/">HOME</ButtonLink>
      <ContactLink variant="secondary" />
    </>
  );
  return (
    <SiteLayout>
      <Message icon="pin" heading="Page not found" actions={actions}>
        <p>
          There is nothing at this address. If someone sent you the link, part of it may have been cut off.
        </p>
      </Message>
    </SiteLayout>
  );
}
