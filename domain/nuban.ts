/** OPay and PalmPay: an account number there is a phone number. */
const PHONE_NUMBER_BANKS = new Set(['999992', '999991']);

/** At a phone-number bank, the leading 0 of an 11-digit number comes off. */
export function accountNumberAt(bankCode: string, digits: string): string {
  return PHONE_NUMBER_BANKS.has(bankCode) ? digits.replace(/^0(?=\d{10}$)/, '') : digits;
}

/** The six digits that stand before the account number in the CBN's check, if the code has a known form. */
function institutionPrefix(bankCode: string): string | undefined {
  const code = bankCode.replace(/^00(?=\d{3}$)/, '');
  if (/^\d{3}$/.test(code)) return `000${code}`;
  return /^\d{5}$/.test(code) ? `9${code}` : undefined;
}

/** True when the check digit shows a typing slip. Codes that the standard does not cover never fail. */
export function failsNubanCheck(bankCode: string, accountNumber: string): boolean {
  const prefix = institutionPrefix(bankCode);
  if (prefix === undefined || !/^\d{10}$/.test(accountNumber)) return false;
  const digits = Array.from(prefix + accountNumber.slice(0, 9), Number);
  const sum = digits.reduce((total, digit, index) => total + digit * (index % 3 === 1 ? 7 : 3), 0);
  return (10 - (sum % 10)) % 10 !== Number(accountNumber[9]);
}
