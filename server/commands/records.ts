import { Command, Option } from 'commander';
import { eq } from 'drizzle-orm';
import { todayInLagos } from '../../domain/dates.ts';
import type { Stage } from '../../domain/stages.ts';
import { applications } from '../db/schema.ts';
import { BYTE_ORDER_MARK, csvLine, valueAt } from '../../domain/csv.ts';
import { withPasswords } from '../handover/files.ts';
import { recordsOf, type RecordKind, type HandedOver } from '../handover/records.ts';
import { OperatorError } from '../operator-error.ts';
import type { Store } from '../services.ts';
import {
  documentsOption,
  print,
  printJson,
  sinceOption,
  withStore,
  writeDocuments,
  writeTo,
} from './shared.ts';

type Records = AsyncIterable<HandedOver>;

interface ExportOptions {
  format?: 'csv' | 'json';
  since: Date;
  stage?: Stage;
  out?: string;
  documents?: string;
}

function select(store: Store, kind: RecordKind, { since, stage }: ExportOptions): Records {
  return recordsOf(store, kind, since, stage && eq(applications.stage, stage));
}

async function* asTable(kind: RecordKind, records: Records): AsyncGenerator<string> {
  const columns = Object.entries({ reference: 14, submitted_at: 12, ...kind.listed });
  const shown = (value: unknown): string => (value instanceof Date ? todayInLagos(value) : String(value));
  const line = (cell: (path: string) => unknown): string =>
    `${columns
      .map(([path, width]) => shown(cell(path)).padEnd(width))
      .join('  ')
      .trimEnd()}\n`;
  yield line((path) => path.split('.').at(-1)?.toUpperCase());
  for await (const record of records) yield line((path) => valueAt(record, path));
}

async function* asCsv(kind: RecordKind, records: Records): AsyncGenerator<string> {
  yield BYTE_ORDER_MARK + csvLine(kind.columns);
  for await (const record of records) {
    const row = { ...record, documents: record.documents.map(({ path }) => path) };
    yield csvLine(kind.columns.map((path) => valueAt(row, path)));
  }
}

async function* asJson(records: Records): AsyncGenerator<string> {
  let separator = '';
  yield '[';
  for await (const record of records) {
    yield `${separator}\n${JSON.stringify(record)}`;
    separator = ',';
  }
  yield '\n]\n';
}

async function exportRecords(
  store: Store,
  kind: RecordKind,
  { format, out, documents, ...wanted }: ExportOptions,
): Promise<void> {
  async function* records(): Records {
    for await (const record of select(store, kind, wanted)) {
      await writeDocuments(store, documents, record);
      yield record;
    }
  }
  const isJson = format ? format === 'json' : out?.endsWith('.json');
  const content = isJson ? asJson(records()) : asCsv(kind, records());
  await (out ? writeTo(out, content) : print(content));
}

async function show(store: Store, kind: RecordKind, reference: string, documents?: string): Promise<void> {
  const [record] = await kind.find(store, eq(kind.table.reference, reference.trim().toUpperCase()), 1);
  if (!record)
    throw new OperatorError(`Nothing has the reference ${reference}. See: loan-wizard ${kind.name} list`);
  await writeDocuments(store, documents, record);
  await printJson(await withPasswords(store, record));
}

export function recordsCommand(kind: RecordKind): Command {
  const command = new Command(kind.name).description(`list, show and export submitted ${kind.name}`);
  command
    .command('list')
    .description('one line each, oldest first')
    .addOption(sinceOption())
    .action((options: ExportOptions) =>
      withStore((store) => print(asTable(kind, select(store, kind, options)))),
    );
  command
    .command('show <reference>')
    .description('everything about one, as JSON')
    .addOption(documentsOption())
    .action((reference: string, { documents }: { documents?: string }) =>
      withStore((store) => show(store, kind, reference, documents)),
    );
  command
    .command('export')
    .description('everything about all of them, oldest first')
    .addOption(new Option('--format <format>', 'csv, unless --out ends in .json').choices(['csv', 'json']))
    .addOption(sinceOption())
    .option('--out <file>', 'write to this file and not to the terminal')
    .addOption(documentsOption())
    .action((options: ExportOptions) => withStore((store) => exportRecords(store, kind, options)));
  return command;
}
