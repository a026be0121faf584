import { ownNumber } from '../doubts.ts';
import * as field from '../fields.ts';
import { MESSAGES } from '../messages.ts';
import { EDUCATION_LEVELS, GENDERS, MARITAL_LABELS, RELATIONSHIPS, STATES, TITLES } from '../options.ts';
import * as rules from '../rules.ts';
import { formStep } from './step.ts';

const NONE_TO_NINE = Array.from({ length: 10 }, (_, count) => ({ value: `${count}`, label: `${count}` }));

const ID = field.upload('Your ID', {
  document: { kind: 'id', type: 1 },
  hint: 'A national ID card, voter’s card, driver’s licence or passport.',
  whenMissing: MESSAGES.idRequired,
});

export const personal = formStep({
  id: 'personal',
  title: 'Personal Details',
  heading: 'Personal information',
  description: 'Asks for personal details, next of kin and an ID.',
  fields: {
    title: field.choice('Title', TITLES),
    gender: field.choice('Gender', GENDERS),
    marital_status_label: field.choice('Marital status', MARITAL_LABELS, { controlName: 'marital_status' }),
    dependants: field.select('Number of dependants', NONE_TO_NINE, {
      rule: rules.wholeNumber(0, 9, 'Choose 0 to 9'),
      hint: 'People who rely on your income.',
    }),
    education_level: field.choice('Education level', EDUCATION_LEVELS),
    state_of_residence: field.choice('State of residence', STATES, { autoComplete: 'address-level1' }),
    local_government: field.text('Local government area'),
    house_address: field.address('House address', { autoComplete: 'street-address' }),
    next_kin_name: field.personName('Next of kin’s full name', { autoComplete: 'section-kin name' }),
    next_kin_telephone: field.phone('Next of kin’s phone number', {
      autoComplete: 'section-kin tel-national',
      doubt: ownNumber,
    }),
    next_kin_relationship: field.choice('Relationship to you', RELATIONSHIPS),
    file: ID,
    file_back: field.backOf(ID, 'Back of your ID', { hint: 'Optional. Add it if it has anything on it.' }),
  },
});
