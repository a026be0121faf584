/** A loan officer at the desk, with a mouse or with nothing but the keyboard. */
import { expect, type Locator, type Page } from '@playwright/test';
import type { ServerProcess } from '../../tools/test-server/server-process.ts';
import { axeFaults } from './axe.ts';
import { pressTab } from './phone.ts';

export const LAPTOP = { width: 1440, height: 900 };

export class Officer {
  readonly page: Page;
  readonly #server: ServerProcess;
  readonly #hasMouse: boolean;

  constructor(page: Page, server: ServerProcess, hasMouse = true) {
    [this.page, this.#server, this.#hasMouse] = [page, server, hasMouse];
  }

  get dialog() {
    return this.page.getByRole('dialog');
  }

  card(name: string) {
    return this.page.getByRole('region', { name, exact: true });
  }

  async #reach(control: Locator) {
    await control.waitFor();
    const stopsAway = () =>
      control.evaluate((element) => {
        const front = element.closest('dialog') ?? document;
        const stops = [
          ...front.querySelectorAll(
            ':is(a[href], button, input, select, textarea, summary):not(:disabled), :focus',
          ),
        ].filter((one) => one.checkVisibility());
        return stops.indexOf(element) - stops.indexOf(document.activeElement!);
      });
    for (let tries = 0, away; tries < 5 && (away = await stopsAway()); tries++)
      await pressTab(this.page, away);
    await expect(control).toBeFocused();
  }

  async press(name: string, role: 'button' | 'link' | 'checkbox' = 'button') {
    const control = this.page.getByRole(role, { name, exact: true });
    if (this.#hasMouse) return control.click();
    await this.#reach(control);
    await this.page.keyboard.press(role === 'checkbox' ? 'Space' : 'Enter');
  }

  /** Into a box, in place of what it holds, or into a list, to choose. */
  async type(name: string, text: string) {
    const control = this.page.locator(`[name="${name}"]`);
    const isList = await control.evaluate((element) => element instanceof HTMLSelectElement);
    if (this.#hasMouse) {
      await (isList ? control.selectOption({ label: text }) : control.fill(text));
      return;
    }
    await this.#reach(control);
    if (!isList) await this.page.keyboard.press('ControlOrMeta+A');
    await this.page.keyboard.type(text);
  }

  /** Asks for a link, and reads it in the terminal. */
  async askForLink(email = 'officer@example.com') {
    const links = () => this.#server.printed().stdout.match(/http\S+#link=\S+/g) ?? [];
    const before = links().length;
    await this.type('email', email);
    await this.press('Send me a link');
    await expect.poll(() => links().length).toBeGreaterThan(before);
    return links().at(-1)!;
  }

  async signIn(email?: string) {
    await this.page.goto(await this.askForLink(email));
    await this.press('Sign in');
    await expect(this.page.getByRole('button', { name: 'Sign out' })).toBeVisible();
  }

  async preview(action: string, boxes: Record<string, string> = {}) {
    await this.press(action);
    for (const [name, text] of Object.entries(boxes)) await this.type(name, text);
    await this.press('Preview');
    await expect(this.dialog.getByRole('heading', { level: 2 })).toHaveText(/\?$/);
  }

  async confirm(stage: string) {
    await this.press('Confirm and send');
    await expect(this.page.getByText(`It now stands at “${stage}”.`)).toBeFocused();
    await expect(this.page.locator('.standing')).toContainText(stage);
  }

  async isAccessible() {
    expect(await axeFaults(this.page)).toEqual([]);
    expect(
      await this.page.evaluate(() => document.documentElement.scrollWidth - innerWidth),
    ).toBeLessThanOrEqual(0);
  }
}
