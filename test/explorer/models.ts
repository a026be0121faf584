import { readListing } from '../../flow/listing.ts';
import { modelsOf } from '../../tools/explorer/model/model.ts';

/** Worked out once for all the tests that a worker runs. */
export const MODELS = modelsOf(readListing());
