/** `npm run generate`: rewrites the files that follow from the declarations and the charts. */
import { writeFileSync } from 'node:fs';
import { OVERVIEW_PICTURE, overviewPicture } from '../tools/explorer/build/overview-picture.ts';
import { faultsOf } from '../flow/faults.ts';
import { FLOWS } from '../flow/flows.ts';
import { LISTING_FILE, readListing } from '../flow/listing.ts';
import { generatePaths } from '../flow/paths.ts';
import { listingText, tellChanges } from '../flow/report.ts';
import { COLUMNS_FILE, grownColumns } from '../tools/columns.ts';

function write(path: string, content: string): void {
  writeFileSync(path, content);
  console.log(`Wrote ${path}`);
}

const listing = readListing();
const all = FLOWS.map((flow) => ({ flow, paths: generatePaths(flow, listing) }));
write(COLUMNS_FILE, `${JSON.stringify(grownColumns(), null, 2)}\n`);
write(LISTING_FILE, listingText(all, listing));
console.log(tellChanges(listing, all));
write(OVERVIEW_PICTURE, overviewPicture());

for (const { flow, paths } of all) {
  for (const fault of faultsOf(flow, paths)) {
    console.error(`${flow.id}: ${fault}`);
    process.exitCode = 1;
  }
}
