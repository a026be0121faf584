import { lender } from '../lender.config.ts';

export interface Bank {
  /** Text, since leading zeros matter. */
  code: string;
  name: string;
}

/** Adds the config's banks, which also rename any with the same code, and sorts by name. */
export function withOwnBanks(banks: Bank[], own = lender.banks ?? []): Bank[] {
  const byCode = new Map([...banks, ...own].map((bank) => [bank.code, bank]));
  return [...byCode.values()].sort((one, other) => one.name.localeCompare(other.name));
}

/** Used until a fuller list arrives from the server, and whenever it does not. */
export const BUILT_IN_BANKS: readonly Bank[] = withOwnBanks([
  { code: '044', name: 'Access Bank' },
  { code: '063', name: 'Access Bank (Diamond)' },
  { code: '035A', name: 'ALAT by Wema' },
  { code: '000304', name: 'Alternative Bank' },
  { code: '565', name: 'Carbon' },
  { code: '023', name: 'Citibank' },
  { code: '050', name: 'Ecobank' },
  { code: '51318', name: 'FairMoney' },
  { code: '214', name: 'FCMB' },
  { code: '070', name: 'Fidelity Bank' },
  { code: '011', name: 'First Bank' },
  { code: '00103', name: 'Globus Bank' },
  { code: '058', name: 'GTBank' },
  { code: '301', name: 'Jaiz Bank' },
  { code: '082', name: 'Keystone Bank' },
  { code: '50211', name: 'Kuda' },
  { code: '303', name: 'Lotus Bank' },
  { code: '50515', name: 'Moniepoint' },
  { code: '561', name: 'Nova Bank' },
  { code: '999992', name: 'OPay' },
  { code: '107', name: 'Optimus Bank' },
  { code: '999991', name: 'PalmPay' },
  { code: '104', name: 'Parallex Bank' },
  { code: '076', name: 'Polaris Bank' },
  { code: '105', name: 'PremiumTrust Bank' },
  { code: '101', name: 'Providus Bank' },
  { code: '106', name: 'Signature Bank' },
  { code: '221', name: 'Stanbic IBTC' },
  { code: '068', name: 'Standard Chartered' },
  { code: '232', name: 'Sterling Bank' },
  { code: '100', name: 'SunTrust Bank' },
  { code: '302', name: 'TAJ Bank' },
  { code: '102', name: 'Titan Bank' },
  { code: '033', name: 'UBA' },
  { code: '032', name: 'Union Bank' },
  { code: '215', name: 'Unity Bank' },
  { code: '566', name: 'VFD Microfinance Bank' },
  { code: '035', name: 'Wema Bank' },
  { code: '057', name: 'Zenith Bank' },
]);

export function bankName(code: string, banks: readonly Bank[] = BUILT_IN_BANKS): string {
  return banks.find((bank) => bank.code === code)?.name ?? `Bank ${code}`;
}
