/**
 * Each independent detail doubles the whole graph, so the loan's is explored with fewer combinations. The chart is
 * the same. If a guard comes to read what is left out of the guard inputs here, `hiddenDifferences` says so.
 */
import { sideOf } from '../../domain/files.ts';
import { eachFormStep, isSaved } from '../../domain/loan/progress.ts';
import { STEPS } from '../../domain/loan/steps.ts';
import type { Flow } from '../../flow/flow.ts';
import { pdf } from '../../flow/samples/files.ts';
import { hasBackInHand } from '../../flow/samples/loan-events.ts';
import type { At } from '../../flow/samples/loan-server.ts';
import { loanFlow } from '../../flow/samples/loan.ts';

/** These read nothing of the application, so they are tried only until its second step is saved. */
const DETOURS =
  /^(OPEN\.(documents|entry|status|standing)|(SIGN_IN|VERIFY|UNLOCK)\.wrong|EMAIL_CODE\.|ASK_AFRESH|verifyCode\.(mismatch|mistyped|confirmOwner)|resume\.(ended|pinNeeded))/;
/** A second application goes as the first did, so it is not filled in. */
const FILLING_IN = /^(SAVE_|fetchDetails\.(begun|typed|complete))/;

const ALL_PICKED = eachFormStep(({ id }) => ({ file: pdf(id) }));

// Only the samples ask which files there are. Here a file can always be picked, and a form can always be sent.
function withFiles({ context, ...at }: At): At {
  const { returnTo, picks } = context;
  const shown = { ...ALL_PICKED[returnTo], advice: picks[returnTo]?.advice };
  // They alone ask whether a key takes a PIN or a date of birth, too.
  const resumeKey = context.resumeKey?.asks
    ? { ...context.resumeKey, asks: 'dob' as const }
    : context.resumeKey;
  const back = sideOf(returnTo, 'file_back');
  const all = { ...ALL_PICKED, [returnTo]: shown, [back]: picks[back] };
  return { ...at, context: { ...context, resumeKey, picks: all } };
}
const withNoFiles = (at: At): At => ({
  ...at,
  context: { ...at.context, picks: {}, application: { ...at.context.application, documents: {} } },
});

/** An unsaved edit bears only on routing, so it is not carried through every other detour. */
const WHILE_EDITED =
  /^(OPEN\.(start|personal|preview|offer)|(?!OPEN|START_AGAIN|.*\.(expired|alreadySubmitted)$))/;

/** A lock drops the application and keeps these for later, where each would double every way of signing in. */
const LOCKS = /^(IDLE|KEY_CHANGED\.replaced)/;

function isTried(id: string, { state, context }: At) {
  if (
    LOCKS.test(id) &&
    (context.edited.length > 0 || context.isChangingFromPreview || context.isApplyingAgain)
  )
    return false;
  // The documents page reads nothing of who is signed in.
  if (/^fetchDocuments\.(some|locked|decided|asked)/.test(id)) return !(context.session ?? context.resumeKey);
  if (id.startsWith('UPLOAD.')) return !(context.session ?? context.resumeKey);
  if (id.startsWith('KEY_CHANGED') && state.startsWith('documents')) return false;
  // A refused back reads nothing but its own form, so it is removed before anything else is done.
  if (hasBackInHand(context)) return /^(prepareFile|REMOVE_BACK)/.test(id);
  if (id === 'PICK_FILE.wrongBack' && (context.edited.length > 0 || context.earlier.length > 0)) return false;
  if (id === 'KEY_CHANGED.replaced' && !context.session && context.application.loanId) return false;
  // A key that has ended changes only the prompt, so the application is not carried on with one.
  if (id === 'resume.ended' && context.session) return false;
  if (context.edited.length > 0 && !WHILE_EDITED.test(id)) return false;
  if (DETOURS.test(id)) return !isSaved(STEPS[1].id, context.application);
  return !FILLING_IN.test(id) || context.earlier.length === 0;
}

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

const narrow = (table: Flow['events']) =>
  mapValues(table, (samples, name) =>
    mapValues(samples, (sample, key) => {
      const seen = name === 'PICK_FILE' && !/back/i.test(key) ? withNoFiles : withFiles;
      return {
        ...sample,
        when: (at: At) => isTried(`${name}.${key}`, at) && (sample.when?.(seen(at)) ?? true),
      };
    }),
  );

export const narrowedLoanFlow: Flow = {
  ...loanFlow,
  events: narrow(loanFlow.events),
  outcomes: narrow(loanFlow.outcomes),
  guardInputs: (at: At) => loanFlow.guardInputs(withFiles(at)),
};
