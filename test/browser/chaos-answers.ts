import { createHash } from 'node:crypto';
import { EDUCATION_LEVELS, MARITAL_LABELS, TITLES } from '../../domain/options.ts';
import { pdf } from './applicant.ts';

/** Numbers from 0 to 1 that depend only on the key and on how many came before. */
export function seeded(key: string) {
  let drawn = 0;
  return () => createHash('sha256').update(`${key}/${drawn++}`).digest().readUInt32BE() / 2 ** 32;
}

/** One person's answers, unlike anyone else's: as they type them, and as the lender must receive them. */
export function inventApplicant(seed: number, index: number) {
  const key = `${seed}/${index}`;
  const random = seeded(`${key}/answers`);
  const between = (low: number, high: number) => low + Math.floor(random() * (high - low + 1));
  const oneOf = <Item>(items: readonly Item[]) => items[between(0, items.length - 1)]!;
  const digits = (count: number) => Array.from({ length: count }, () => between(0, 9)).join('');

  const applicant = {
    firstname: oneOf(['Ọlọ́run', 'Sa’adu', 'Ada', 'Ngọzi']),
    lastname: `Eze-Bello ${index}`,
    bvn: `0${digits(10)}`,
    dob: `${between(1960, 2000)}-0${between(1, 9)}-${between(10, 28)}`,
    email: `applicant-${index}@example.com`,
    telephone: `080${digits(8)}`,
  };
  const maritalStatus = oneOf(MARITAL_LABELS);
  const personal = {
    title: oneOf(TITLES),
    gender: oneOf(['Male', 'Female']),
    dependants: between(0, 9),
    education_level: oneOf(EDUCATION_LEVELS),
    state_of_residence: 'Lagos',
    local_government: oneOf(['Ikeja', 'Epe', 'Surulere']),
    house_address: `${between(1, 999)} Example Close`,
    next_kin_name: `Kin of ${index}`,
    next_kin_telephone: `090${digits(8)}`,
    next_kin_relationship: oneOf(['Brother', 'Sister', 'Spouse']),
  };
  const employment = {
    employer_name: oneOf(['=SUM(A1)', '<b>x</b>', 'Example & Sons']),
    employer_address: `${between(1, 999)} Example Road`,
    employer_state: oneOf(['Lagos', 'Ogun']),
    employer_city: `Town ${index}`,
    employment_start_date: `20${between(20, 25)}-1${between(0, 2)}-${between(10, 28)}`,
    official_email: `work-${index}@example.com`,
    net_monthly_income: between(900, 2000) * 1000,
    other_obligation: between(0, 3) * 10_000,
    pay_date: between(1, 31),
    loan_amount: between(800, 1600) * 500,
    loan_tenor: between(9, 18),
  };
  const offer = { loan_amount: between(400, 799) * 500, loan_tenor: employment.loan_tenor };
  const account = {
    income_account_bankcode: oneOf(['011', '058']),
    income_account_number: `00${digits(8)}`,
    preffered_account_bankcode: oneOf(['044', '50211']),
    preferred_account_number: `0${digits(9)}`,
  };
  const files = [pdf(`id-${index}.pdf`), pdf(`work-${index}.pdf`)] as const;
  const code = `${between(100, 999)}E${index}`;

  return {
    key,
    code,
    files,
    email: applicant.email,
    pin: digits(4),
    forms: {
      start: applicant,
      personal: { ...personal, marital_status: maritalStatus },
      employment,
      account,
    },
    stored: {
      code,
      applicant,
      personal: { ...personal, marital_status_label: maritalStatus },
      employment,
      offer,
      account,
    },
  };
}

export type Invented = ReturnType<typeof inventApplicant>;
