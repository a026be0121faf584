/** Test cases in the forms that test management tools take. */
import type { CaseStep, TestCase } from './cases.ts';

function escapeCell(text: string): string {
  return text.replace(/[\\|]/g, '\\$&');
}

function dataLines({ data }: CaseStep): string[] {
  return data.map(([name, value]) => `${name}: ${value}`);
}

function gherkin(cases: TestCase[]): string[] {
  const lines = (step: CaseStep): string[] => [
    `    When ${step.action}`,
    ...step.data.map((row) => `      | ${row.map(escapeCell).join(' | ')} |`),
    ...step.expected.map((result, index) => `    ${index === 0 ? 'Then' : 'And'} ${result}`),
  ];
  return [
    'Feature: Paths through the flows',
    ...cases.flatMap(({ flow, id, steps }) => [
      '',
      `  @${flow}`,
      `  Scenario: ${id}`,
      '    Given a new browser tab',
      ...steps.flatMap(lines),
    ]),
  ];
}

function markdown(cases: TestCase[]): string[] {
  const row = (step: CaseStep, index: number): string => {
    const cells = [[step.action], dataLines(step), step.expected].map((cell) =>
      cell.map(escapeCell).join('<br>'),
    );
    return `| ${index + 1} | ${cells.join(' | ')} |`;
  };
  const head = ['| Step | Action | Test data | Expected result |', '| --- | --- | --- | --- |'];
  return [
    '# Paths through the flows',
    ...cases.flatMap(({ id, steps }) => ['', `## ${id}`, '', ...head, ...steps.map(row)]),
  ];
}

function csv(cases: TestCase[]): string[] {
  // A spreadsheet would run a cell that begins like a formula.
  const quote = (cell: string): string => `"${cell.replace(/^[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
  const rows = cases.flatMap(({ id, steps }) =>
    steps.map((step, index) => [
      id,
      `${index + 1}`,
      step.action,
      dataLines(step).join('\n'),
      step.expected.join('\n'),
    ]),
  );
  return [['Path', 'Step', 'Action', 'Test data', 'Expected result'], ...rows].map((row) =>
    row.map(quote).join(),
  );
}

export const FORMATS = { gherkin, markdown, csv };
