import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { SubmittedApplication } from '../../../domain/contract/submitted.ts';
import { formatMoment, todayInLagos } from '../../../domain/dates.ts';
import { answerTo, offersFirst } from '../../../domain/final-offer.ts';
import { describeLoan } from '../../../domain/offer.ts';
import { namesOf } from '../../../domain/loan/documents.ts';
import {
  isLoan,
  isUndecided,
  nextAfter,
  STAGE_WORDS,
  stillNeeded,
  type Stage,
} from '../../../domain/stages.ts';
import { describeRepayment, scheduleRows } from '../../../domain/terms.ts';
import { tokenIn } from '../../../machines/loan/progress.ts';
import { Button, ButtonLink } from '../../ui/Button.tsx';
import { WithPhoneLink } from '../../ui/ContactLinks.tsx';
import { Icon } from '../../ui/Icon.tsx';
import { Actions } from '../../wizard/Actions.tsx';
import { Card, Intro, Notice, Reference, reveal, Waiting } from '../../wizard/parts.tsx';
import { Figures } from '../../wizard/tables.tsx';
import type { LoanView } from '../view.ts';
import { FinalOffer } from './FinalOffer.tsx';
import { LendersMessage } from './LendersMessage.tsx';
import styles from './Status.module.css';
import { TryAgain } from './TryAgain.tsx';

const JOURNEY = ['Apply', 'Verify', 'Receive Loan'];

/** How many of the three are behind it. */
const STEPS_DONE: Partial<Record<Stage, number>> = { offered: 2, approved: 2, paid_out: 3, repaid: 3 };

function Journey({ stage, history }: Pick<SubmittedApplication, 'stage' | 'history'>): ReactNode {
  const hasStopped = stage === 'declined' || stage === 'withdrawn';
  const before = history.filter((change) => change.stage !== stage).pop()?.stage;
  const done = STEPS_DONE[hasStopped && before ? before : stage] ?? 1;
  return (
    <ol className={styles.journey}>
      {JOURNEY.map((name, index) => (
        <li
          key={name}
          aria-current={index === done && !hasStopped ? 'step' : undefined}
          data-done={index < done || undefined}
        >
          <span aria-hidden="true">
            {index < done ? (
              <Icon name="check" size={16} />
            ) : index === done && hasStopped ? (
              <Icon name="close" size={16} />
            ) : (
              index + 1
            )}
          </span>
          {name}
          {index < done && <span className="visually-hidden"> (done)</span>}
        </li>
      ))}
    </ol>
  );
}

function Standing({
  application,
  isNews,
  send,
}: Pick<LoanView, 'send'> & { application: SubmittedApplication; isNews: boolean }): ReactNode {
  const { reference, stage, history, terms, final_offer, account_ending, documents_url } = application;
  const [answer, last] = [answerTo(application), history[history.length - 1]];
  const needed = stillNeeded(application);
  // An offer has its own way to say no.
  const isOpen = isUndecided(stage) && !final_offer;
  const output = useRef<HTMLOutputElement>(null);
  useEffect(() => {
    if (isNews) reveal(output.current);
  }, [isNews, history.length]);
  return (
    <Card heading={describeLoan((final_offer ?? application).terms)}>
      <Journey stage={stage} history={history} />
      <output ref={output} className={styles.stage}>
        <strong>{STAGE_WORDS[answer].name}</strong>
        {last?.message && <LendersMessage>{last.message}</LendersMessage>}
        <span>
          <WithPhoneLink>{nextAfter(answer, last?.by)}</WithPhoneLink>
        </span>
      </output>
      {isLoan(stage) &&
        describeRepayment(terms, account_ending, todayInLagos()).map((sentence) => (
          <p key={sentence}>{sentence}</p>
        ))}
      {stage === 'paid_out' && <Figures columns={['Due', 'Repayment']} rows={scheduleRows(terms)} />}
      {final_offer && <FinalOffer application={application} offer={final_offer} send={send} />}
      {needed.length > 0 && (
        <>
          <p>{`We still need: ${namesOf(needed)}.${stage === 'in_review' ? ' Please do not wait for our answer before you send what is missing.' : ''}`}</p>
          <ButtonLink to="/loan-application/documents" search={{ token: tokenIn(documents_url) }}>
            SEND DOCUMENTS
          </ButtonLink>
        </>
      )}
      <p>
        Reference <Reference>{reference}</Reference>
      </p>
      <ol className={styles.history} aria-label="History">
        {history.map(({ at, stage: reached, offer, documents, message }, place) => (
          <li key={at + reached}>
            {`${formatMoment(new Date(at))}: ${STAGE_WORDS[reached].name}`}
            {offer && ` of ${describeLoan(offer.terms)}`}
            {documents.length > 0 && <p>{`We asked for: ${namesOf(documents)}.`}</p>}
            {message && place < history.length - 1 && <p>{`We wrote: ${message}`}</p>}
          </li>
        ))}
      </ol>
      <p className={styles.more}>
        <ButtonLink variant="quiet" to="/loan-application/key-facts" search={{ reference }}>
          Key facts
        </ButtonLink>
        {isOpen && needed.length === 0 && (
          <ButtonLink
            variant="quiet"
            to="/loan-application/documents"
            search={{ token: tokenIn(documents_url) }}
          >
            Your documents
          </ButtonLink>
        )}
        {isOpen && (
          <Button variant="quiet" onClick={() => send({ type: 'WITHDRAW', reference })}>
            Withdraw
          </Button>
        )}
      </p>
    </Card>
  );
}

const lastChangeOf = ({ reference, history }: SubmittedApplication): string =>
  `${reference} ${history.length}`;

/** A change that comes while the page is open is scrolled to. */
function Standings({ all, send }: Pick<LoanView, 'send'> & { all: SubmittedApplication[] }): ReactNode {
  const [atFirst] = useState(() => all.map(lastChangeOf));
  return all.map((application) => (
    <Standing
      key={application.reference}
      application={application}
      isNews={!atFirst.includes(lastChangeOf(application))}
      send={send}
    />
  ));
}

export function Status(view: LoanView): ReactNode {
  const { snapshot, send } = view;
  const { submitted, session, problem } = snapshot.context;

  if (snapshot.matches({ status: 'couldNotLoad' }))
    return <TryAgain view={view} heading="We could not load your application" />;
  if (!submitted || snapshot.matches({ status: 'loading' }))
    return <Waiting>We are finding your application.</Waiting>;

  const carryOn = (): void => send({ type: 'CONTINUE' });
  return (
    <>
      <Intro heading="My application" />
      {problem && snapshot.matches({ status: 'shown' }) && (
        <Notice tone="warning">We could not check for news just now, so this may be out of date.</Notice>
      )}
      {submitted.has_draft && (
        <Notice>
          <p>You have another application that is not finished.</p>
          <Button onClick={carryOn}>Continue</Button>
        </Notice>
      )}
      <Standings all={offersFirst(submitted.submitted)} send={send} />
      <p>
        {`We email each change to ${session?.email}.`}
        <br />
        <Button variant="quiet" onClick={() => send({ type: 'CHANGE', page: 'startDetails' })}>
          Change your details
        </Button>
      </p>
      {!submitted.has_draft && (
        <Actions>
          <Button variant="secondary" onClick={carryOn}>
            Start another application
          </Button>
        </Actions>
      )}
    </>
  );
}
