import { lender } from '../../lender.config.ts';
import { Point, Points } from './parts/Points.tsx';
import { SAY } from './wording.ts';

export const LOAN_BENEFITS = (
  <Points layout="rows">
    <Point mark="file" title="No cheques required">
      No collateral or guarantor either. We lend on your salary.
    </Point>
    <Point mark="check" title="No hidden charges">
      You see the total cost and the APR before you accept.
    </Point>
    {lender.walletUrl ? (
      <Point mark="wallet" title="E-wallet to track transactions">
        Follow each repayment and see what is left to pay.
      </Point>
    ) : (
      <Point mark="calendar" title="Every date in advance">
        See each repayment and its date before you accept.
      </Point>
    )}
    <Point mark="mobile" title="Apply in 3 easy steps">
      Apply, verify and receive your loan, all from your phone.
    </Point>
  </Points>
);

export const INVESTMENT_BENEFITS = (
  <Points layout="rows">
    <Point mark="growth" title="Competitive interest rate">
      Earn up to {SAY.topRate}, from {SAY.minInvestment}.
    </Point>
    <Point mark="shield" title="Secure investment options">
      Flexible, Fixed and Dollar notes, on terms agreed first.
    </Point>
    <Point mark="calendar" title="Flexible interest payment">
      Take it monthly, quarterly, upfront or at maturity.
    </Point>
    <Point mark="chat" title="Financial advisory">
      An advisor talks it through before you move any money.
    </Point>
  </Points>
);

export const FEATURES = (
  <Points>
    <Point mark="clock" title="Quick pre-approval in hours">
      Your offer appears as you apply, and a complete application is processed in {SAY.processing}.
    </Point>
    <Point mark="calendar" title="Flexible repayment">
      Spread a loan over {SAY.loanTerm}, with each repayment falling on your pay day.
    </Point>
    <Point mark="lock" title="Privacy and security">
      Your BVN, account numbers and documents are stored encrypted. This site has no trackers.
    </Point>
    <Point mark="chat" title="Expert investment advice">
      An advisor helps you match a note and its duration to what you are saving for.
    </Point>
  </Points>
);
