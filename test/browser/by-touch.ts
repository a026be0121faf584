import { setTimeout as pause } from 'node:timers/promises';
import type { Locator } from '@playwright/test';
import { Applicant, DATES, type Answers } from './applicant.ts';
import { isInView, tapAt } from './phone.ts';

/** Two taps closer than this are a double tap, whose second half the wizard ignores. */
const DOUBLE_TAP_MS = 400;

/** Each tap lands on the glass, and so on whatever covers the control. */
async function touch(control: Locator) {
  await control.evaluate((element) => element.scrollIntoView({ block: 'center' }));
  await isInView(control);
  await tapAt(control);
}

/** An applicant with one thumb, and the keyboard that a tap on a box brings up. */
export class ByTouch extends Applicant {
  override async press(name: string) {
    await pause(DOUBLE_TAP_MS);
    await touch(this.button(name));
  }

  override async fill(answers: Answers) {
    const { page } = this;
    for (const [name, value] of Object.entries(answers)) {
      const isDate = DATES.includes(name);
      const control = this.control(isDate ? `${name}_day` : name);
      if (typeof value === 'object') {
        const [chooser] = await Promise.all([page.waitForEvent('filechooser'), touch(control)]);
        await chooser.setFiles(value);
      } else if (await control.evaluate((element) => element.matches('select'))) {
        // The list that a tap opens is the phone's own.
        await control.tap({ trial: true });
        await control.selectOption(String(value));
      } else {
        await touch(control);
        if (typeof value === 'string') await page.keyboard.insertText(value);
      }
    }
  }
}
