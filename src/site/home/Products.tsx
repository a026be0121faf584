import type { ReactNode } from 'react';
import { INVESTMENT_BENEFITS, LOAN_BENEFITS } from '../benefits.tsx';
import { ApplyLink, InvestLink } from '../parts/actions.tsx';
import { InvestmentExample, LoanExample } from '../parts/examples.tsx';
import { Tabs } from '../parts/Tabs.tsx';
import styles from './Products.module.css';

const PRODUCTS = {
  LOANS: {
    benefits: LOAN_BENEFITS,
    example: <LoanExample />,
    action: <ApplyLink>APPLY FOR A LOAN</ApplyLink>,
  },
  INVESTMENTS: { benefits: INVESTMENT_BENEFITS, example: <InvestmentExample />, action: <InvestLink /> },
};

export function Products(): ReactNode {
  return (
    <Tabs label="Products" names={['LOANS', 'INVESTMENTS']} switchOnHover>
      {(name) => (
        <div className={styles.product}>
          {PRODUCTS[name].benefits}
          <div className={styles.example}>
            {PRODUCTS[name].example}
            {PRODUCTS[name].action}
          </div>
        </div>
      )}
    </Tabs>
  );
}
