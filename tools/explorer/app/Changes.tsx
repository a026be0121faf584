import { diffWordsWithSpace } from 'diff';
import { useCallback, useEffect, useRef, type PropsWithChildren, type ReactNode } from 'react';
import { inWords } from '../../../flow/names.ts';
import {
  noticedSince,
  type ChangedScreen,
  type Noticed,
  type Reworded,
  type Version,
} from '../changes/noticed.ts';
import {
  alsoOn,
  changesMarkdown,
  chartChanges,
  isColour,
  isUnchanged,
  placeOf,
  screenName,
  tokenName,
} from '../changes/telling.ts';
import { CHANGES } from '../diagram/looks.tsx';
import { screensOf } from '../model/model.ts';
import { hrefOf } from './address.ts';
import { Buttons } from './Buttons.tsx';
import { download } from './exports.ts';
import { copy, load } from './load.ts';
import styles from './Review.module.css';
import { StaticFrame } from './static-screens.tsx';
import { useResult, type ExplorerModel } from './use-model.ts';
import { useSize } from './use-size.ts';
import type { ViewProps } from './view.ts';

function Diff({ before, after }: Reworded): ReactNode {
  const parts = diffWordsWithSpace(before, after);
  // A rewrite, word by word, cannot be read.
  if (parts.filter(({ added, removed }) => added || removed).length > 4)
    return (
      <>
        <del>{before}</del>
        <br />
        <ins>{after}</ins>
      </>
    );
  return parts.map(({ added, removed, value }, at) => {
    const Part = added ? 'ins' : removed ? 'del' : 'span';
    return <Part key={at}>{value}</Part>;
  });
}

interface PairsProps {
  name: string;
  others: string;
  screen: ChangedScreen;
  css: Record<'before' | 'after', string>;
  room: number;
}

/** All four stand in one row, with the phones as large as they can be. */
function BeforeAndAfter({ name, others, screen, css, room }: PairsProps): ReactNode {
  const scales = { phone: Math.min(1, (room * 0.19) / 360), desktop: (room * 0.28) / 1280 };
  return (
    <article aria-label={name}>
      <h3>
        <a href={hrefOf({ flow: screen.flow, state: screen.state })}>{name}</a>{' '}
        <small>{screen.what.join(', ')}</small>
      </h3>
      {others && <p className={styles.others}>{others}</p>}
      <div className={styles.pairs}>
        {(['phone', 'desktop'] as const).flatMap((device) =>
          (['before', 'after'] as const).map((when) => {
            const [html, title] = [screen[when], `${inWords(when)}, ${device}`];
            return (
              html && (
                <figure key={title}>
                  <figcaption>{title}</figcaption>
                  <StaticFrame
                    title={title}
                    source={html}
                    css={css[when]}
                    device={device}
                    scale={scales[device]}
                    outlined={screen.reworded.map((pair) => pair[when])}
                  />
                </figure>
              )
            );
          }),
        )}
      </div>
    </article>
  );
}

function Section({ name, count, children }: PropsWithChildren<{ name: string; count: number }>): ReactNode {
  if (count === 0) return null;
  return (
    <details open aria-label={name}>
      <summary>
        <h2>{`${name} (${count})`}</h2>
      </summary>
      {children}
    </details>
  );
}

function Value({ value }: { value: string }): ReactNode {
  return (
    <>
      {isColour(value) && <span className={styles.swatch} style={{ background: value }} />}
      {value}
    </>
  );
}

/** The source gives the wording at once. The screens follow, and then where each sentence stands. */
function useNoticed({
  earlier,
  bare,
  css,
  wantWording,
}: ExplorerModel): [noticed: Noticed | null, isWhole: boolean] {
  const compare = useCallback(
    async (screens: () => Promise<Version['screens']>) => {
      if (!earlier) return null;
      const { written } = await load('sources');
      return noticedSince(earlier, {
        charts: bare.map(({ chart }) => chart),
        written,
        screens: await screens(),
      });
    },
    [earlier, bare],
  );
  const first = useResult(
    useCallback(() => compare(async () => ({ css, staticScreens: null })), [compare, css]),
  );
  const whole = useResult(
    useCallback(
      () => compare(async () => ({ css, staticScreens: await screensOf(bare, copy) })),
      [compare, css, bare],
    ),
  );
  useEffect(() => {
    if (whole) wantWording();
  }, [whole, wantWording]);
  return [whole ?? first, whole !== null];
}

function Since({ model, room }: { model: ExplorerModel; room: number }): ReactNode {
  const [noticed, isWhole] = useNoticed(model);
  if (!noticed) return <p>{`Reading ${model.against}, to compare with it…`}</p>;
  const { flows, earlier } = model;
  const { ref: name, wording, tokens, screens, whyNoScreens } = noticed;
  const parts = chartChanges(flows);
  const earlierCss = typeof earlier?.screens === 'object' ? earlier.screens.css : '';
  return (
    <>
      <header>
        <p>{`What applicants would notice since ${name}, in both flows.`}</p>
        <Buttons
          of={[
            [
              'Export Markdown',
              () => download('changes.md', changesMarkdown(flows, noticed)),
              { disabled: !isWhole || model.read !== 1 },
            ],
          ]}
        />
      </header>
      {whyNoScreens && <p role="alert">{whyNoScreens}</p>}
      {isWhole && isUnchanged(flows, noticed) && (
        <>
          <h2>{`Nothing has changed since ${name}`}</h2>
          <p>Reword a hint, or change a colour, a screen or a chart, and it will be listed here.</p>
        </>
      )}
      <Section name="Wording" count={wording.length}>
        <ul>
          {wording.map((one, at) => {
            const place = placeOf(flows, one);
            return (
              <li key={at}>
                <span>
                  <Diff {...one} />
                </span>
                {place && <a href={place.href}>{place.where}</a>}
              </li>
            );
          })}
        </ul>
      </Section>
      <Section name="Colours and sizes" count={tokens.length}>
        <ul>
          {tokens.map((token) => (
            <li key={token.name}>
              <span>
                {tokenName(token)}: <Value value={token.before} /> is now <Value value={token.after} />
              </span>
            </li>
          ))}
        </ul>
      </Section>
      {!isWhole && <p>Comparing the screens…</p>}
      {isWhole && !whyNoScreens && (
        <Section name="Screens" count={screens.length}>
          {screens.map((screen, at) => (
            <BeforeAndAfter
              key={at}
              name={screenName(flows, screen)}
              others={alsoOn(flows, screen)}
              screen={screen}
              css={{ before: earlierCss, after: model.css }}
              room={room}
            />
          ))}
        </Section>
      )}
      <Section name="States and transitions" count={parts.length}>
        <ul>
          {parts.map(({ change, text, href }, at) => (
            <li key={at}>
              <span>
                <mark style={{ background: CHANGES[change].colour }}>{CHANGES[change].meaning}</mark>{' '}
                <a href={href}>{text}</a>
              </span>
            </li>
          ))}
        </ul>
      </Section>
    </>
  );
}

export function Changes({ model }: ViewProps): ReactNode {
  const page = useRef<HTMLElement>(null);
  const { width } = useSize(page);
  return (
    <main ref={page} className={styles.changes}>
      {model.against !== null ? (
        <Since model={model} room={width - 64} />
      ) : (
        <>
          <h2>Nothing to compare with yet</h2>
          <p>
            Start the explorer with <code>npm run flow -- --against main</code>, or with any other branch, tag
            or commit. What has changed since then is shown here: wording, screens and the flow itself.
          </p>
        </>
      )}
    </main>
  );
}
