import { createMemoryHistory, RouterProvider } from '@tanstack/react-router';
import { renderToStaticMarkup } from 'react-dom/server';
import { lender } from '../lender.config.ts';
import { createAppRouter } from './routes/router.ts';
import { HOME_LEAD, HOME_TITLE } from './site/home/Home.tsx';
import { BrandMark } from './ui/BrandMark.tsx';
import { EmailLink, PhoneLink } from './ui/ContactLinks.tsx';
import { Loading } from './ui/Loading.tsx';
import { documentTitle } from './ui/PageHeading.tsx';

/** Addresses of the pictures that the build draws. */
export interface Pictures {
  favicon: string;
  touchIcon: string;
  preview: string;
}

export function renderMark(size: number): string {
  return renderToStaticMarkup(<BrandMark size={size} />);
}

export function renderHead({ favicon, touchIcon, preview }: Pictures): string {
  const title = documentTitle(HOME_TITLE);
  return renderToStaticMarkup(
    <>
      <title>{title}</title>
      <meta name="description" content={HOME_LEAD} />
      <meta name="theme-color" content={lender.brandColour} />
      <meta property="og:type" content="website" />
      <meta property="og:site_name" content={lender.name} />
      <meta property="og:title" content={title} />
      <meta property="og:description" content={HOME_LEAD} />
      <meta property="og:image" content={new URL(preview, lender.siteUrl).href} />
      <meta name="twitter:card" content="summary_large_image" />
      <link rel="icon" type="image/svg+xml" href={favicon} />
      <link rel="apple-touch-icon" href={touchIcon} />
    </>,
  );
}

/** What shows until the app starts, and all that shows if it never does. */
export async function renderBody(): Promise<string> {
  const history = createMemoryHistory();
  history.createHref = (href): string => `#${href}`;
  const router = createAppRouter(history);
  // The app restores scroll itself, once it runs; left on, this would add a script to do so.
  router.update({ ...router.options, scrollRestoration: false });
  await router.load();

  const reachUs = (
    <>
      call <PhoneLink /> or write to <EmailLink />.
    </>
  );
  return renderToStaticMarkup(
    <>
      <div id="splash">
        <Loading />
        <p>This is taking longer than it should. Reload the page, {reachUs}</p>
      </div>
      <div id="prerendered">
        <noscript>
          <p>Applying online needs JavaScript. Turn it on, {reachUs}</p>
        </noscript>
        <RouterProvider router={router} />
      </div>
    </>,
  );
}
