import { writeFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { succeeds, tokenIn } from '../support/applicant.ts';
import { fieldsOf, type FaultyNetwork } from '../support/faulty-network.ts';
import { PASSWORD, PDFS } from '../support/pdfs.ts';
import { pdf, PERSONAL } from './applicant.ts';
import { expect, test } from './wizard-fixtures.ts';

const SAVE = 'POST /application/details/personal';
const named = (name: string, buffer: Buffer) => ({ name, mimeType: 'image/jpeg', buffer });

async function lastSent(network: FaultyNetwork) {
  const file = (await fieldsOf(network.bodiesOf(SAVE).at(-1)!)).get('file') as File | null;
  return file && Buffer.from(await file.arrayBuffer());
}

/** A grainy picture, red in its top left corner, with a patch of 8-pixel stripes that stand for small print. */
async function picture(page: Page, width: number, height: number, type: string) {
  const address = await page.evaluate(
    ({ width, height, type }) => {
      const canvas = Object.assign(document.createElement('canvas'), { width, height });
      const context = canvas.getContext('2d')!;
      const image = context.createImageData(width, height);
      const pixels = new Uint32Array(image.data.buffer);
      for (let index = 0, seed = 1; index < pixels.length; index++) {
        seed = (seed * 48271) % 2147483647;
        pixels[index] = 0xff000000 + 0x010101 * (180 + (seed % 40));
      }
      context.putImageData(image, 0, 0);
      for (let y = height * 0.4; y < height * 0.6; y += 16) context.fillRect(width * 0.4, y, width * 0.2, 8);
      context.fillStyle = 'red';
      context.fillRect(0, 0, width / 10, height / 10);
      return canvas.toDataURL(type, 0.92);
    },
    { width, height, type },
  );
  return Buffer.from(address.split(',')[1]!, 'base64');
}

/** What is left of such a picture once it has been sent. */
function lookAt(page: Page, sent: Buffer) {
  return page.evaluate(async (base64) => {
    const image = Object.assign(new Image(), { src: `data:image/jpeg;base64,${base64}` });
    await image.decode();
    const { naturalWidth: width, naturalHeight: height } = image;
    const context = new OffscreenCanvas(width, height).getContext('2d')!;
    context.drawImage(image, 0, 0);
    const [red, green] = context.getImageData(width - 10, 10, 1, 1).data;
    const row = context.getImageData(width * 0.45, height / 2, 40, 1).data;
    const print = row.filter((_, index) => index % 4 === 0);
    const contrast = Math.max(...print) - Math.min(...print);
    return { size: [width, height], contrast, isRedTopRight: red! - green! > 200 };
  }, sent.toString('base64'));
}

/** Adds an EXIF block that says "turn a quarter clockwise", with a stand-in for the location in it. */
function sideways(jpeg: Buffer) {
  const orientation = Buffer.from('4d4d002a00000008000101120003000000010006000000000000', 'hex');
  const exif = Buffer.concat([Buffer.from('Exif\0\0'), orientation, Buffer.from('GPS 6.4541N 3.3947E')]);
  return Buffer.concat([
    jpeg.subarray(0, 2),
    Buffer.from([0xff, 0xe1, 0, exif.length + 2]),
    exif,
    jpeg.subarray(2),
  ]);
}

test.describe('an ID', () => {
  test.use({ startAt: 'personal' });

  test('a 12-megapixel photo goes upright, legible, under 400 kB and without its location', async ({
    applicant,
    page,
    network,
  }) => {
    const photo = sideways(await picture(page, 4000, 3000, 'image/jpeg'));
    expect(photo.length).toBeGreaterThan(3_000_000);
    // CONTINUE comes at once, while the photo is still being shrunk.
    await applicant.answer({ ...PERSONAL, file: named('ID.JPG', photo) });
    await applicant.isAt('employment', 40_000);

    expect(network.bodiesOf(SAVE)[0]!.length).toBeLessThanOrEqual(400_000);
    const sent = (await lastSent(network))!;
    expect(sent.toString('latin1')).not.toMatch(/Exif|GPS 6/);
    const seen = await lookAt(page, sent);
    expect([seen.size[0]! / seen.size[1]!, seen.isRedTopRight]).toEqual([0.75, true]);
    expect(seen.contrast).toBeGreaterThan(150);
  });

  test('a PNG named .jpg is previewed and accepted, and a photo that cannot be shrunk goes as it is', async ({
    applicant,
    page,
    network,
  }) => {
    const png = await picture(page, 40, 30, 'image/png');
    await applicant.fill({ ...PERSONAL, file: named('scan.jpg', png) });
    await expect(page.getByRole('img', { name: 'Preview of scan.jpg' })).toHaveJSProperty('naturalWidth', 40);
    await applicant.press('CONTINUE');
    await applicant.isAt('employment');
    expect(await lastSent(network)).toEqual(png);

    await applicant.press('BACK');
    await page.evaluate(() => {
      HTMLImageElement.prototype.decode = () => Promise.reject(new Error('Out of memory'));
    });
    const photo = sideways(await picture(page, 40, 30, 'image/jpeg'));
    await applicant.answer({ file: named('photo.jpg', photo) });
    await applicant.isAt('employment');
    expect(await lastSent(network)).toEqual(photo);
  });

  test('a file that will not do is refused when picked, with its own advice, and the one before it is kept', async ({
    applicant,
  }) => {
    await applicant.fill({ file: PERSONAL.file });
    for (const [file, advice] of [
      [named('photo.jpg', Buffer.from('\0\0\0\x18ftypheic\0\0\0\0mif1heic')), /HEIC photo/],
      [named('empty.png', Buffer.alloc(0)), /is empty/],
      [named('letter.pdf', Buffer.from('PK\x03\x04')), /not a PNG, JPG or PDF/],
      [named('large.pdf', Buffer.concat([PDFS.plain, Buffer.alloc(10 * 1024 * 1024)])), /over 10 MB/],
    ] as const) {
      await applicant.fill({ file });
      await applicant.seesBeside('file', advice);
      await applicant.sees('id.pdf');
    }
  });

  test('half a photo is never redrawn as whole, and one that lacks only its end marker is taken', async ({
    applicant,
    page,
  }) => {
    const photo = sideways(await picture(page, 400, 300, 'image/jpeg'));
    await applicant.answer({ ...PERSONAL, file: named('cut.jpg', photo.subarray(0, 9000)) });
    await applicant.seesBeside('file', /damaged/);
    await applicant.answer({ file: named('whole.jpg', photo.subarray(0, -2)) });
    await applicant.isAt('employment');
  });

  test('the picked bytes are sent though the file changes on disk, and a stored file is not asked for again', async ({
    applicant,
    page,
    network,
  }) => {
    const { file, ...answers } = PERSONAL;
    const path = test.info().outputPath('id.pdf');
    await writeFile(path, file.buffer);
    await applicant.control('file').setInputFiles(path);
    await applicant.sees('Chosen. Tap to change.');
    await writeFile(path, 'Changed since');
    await applicant.answer(answers);
    await applicant.isAt('employment');
    expect(await lastSent(network)).toEqual(file.buffer);

    for (const shouldReload of [false, true]) {
      await applicant.press('BACK');
      await applicant.isAt('personal');
      if (shouldReload) await applicant.reload();
      await expect(page.getByText('id.pdf', { exact: true })).toBeVisible();
      await applicant.press('CONTINUE');
      await applicant.isAt('employment');
      expect(await lastSent(network)).toBeNull();
    }
  });

  for (const [what, width, height, type, sentAt] of [
    ['a scrolling screenshot stays as wide as a phone', 1080, 9000, 'image/png', [720, 6000]],
    ['a WebP named .jpg goes as a JPEG', 400, 300, 'image/webp', [400, 300]],
  ] as const) {
    test(what, async ({ applicant, page, network }) => {
      const file = named('id.jpg', await picture(page, width, height, type));
      await applicant.answer({ ...PERSONAL, file });
      await applicant.isAt('employment', 40_000);
      const sent = (await lastSent(network))!;
      expect(sent.toString('hex', 0, 3)).toBe('ffd8ff');
      expect((await lookAt(page, sent)).size).toEqual(sentAt);
    });
  }

  test('a locked back is refused on its own field, and one that was sent can be removed', async ({
    applicant,
    page,
  }) => {
    await applicant.answer({ ...PERSONAL, file_back: named('locked.pdf', PDFS.locked) });
    await applicant.seesBeside('file_back', /needs a password. Take a photo/);
    await applicant.answer({ file_back: pdf('back.pdf') });
    await applicant.isAt('employment');

    await applicant.press('BACK');
    await applicant.sees('back.pdf');
    await applicant.press('Remove the back');
    await applicant.press('CONTINUE');
    await applicant.isAt('employment');
    await applicant.press('BACK');
    await applicant.reload();
    await applicant.sees('id.pdf');
    await expect(page.getByText('back.pdf')).toBeHidden();
  });
});

test.describe('the documents page', () => {
  const UPLOAD = 'POST /application/documents';
  const linesOf = (page: Page) =>
    page.getByRole('list', { name: 'Bank statement: files' }).getByRole('listitem');

  test.beforeEach(async ({ applicant, member }) => {
    const { documents_url } = await succeeds((await member('account')).submit());
    await applicant.open(`documents?token=${tokenIn(documents_url)}`);
    await applicant.isAt('documents.choosing');
  });

  test('takes several files at once and more later, says which is damaged, and takes one back', async ({
    applicant,
    page,
  }) => {
    const months = [pdf('june.pdf'), named('july.pdf', PDFS.cut), pdf('wrong.pdf')];
    await applicant.control('bank_statement').setInputFiles(months);
    await expect(linesOf(page)).toHaveText([/june.pdf.*Sent/, /july.pdf.*damaged/, /wrong.pdf.*Sent/]);
    await expect(page.getByText('Bank statement received')).toBeHidden();
    // The next line slides under the second tap.
    await applicant.button('Take back july.pdf').dblclick({ delay: 400 });
    await applicant.reload();
    await applicant.press('Take back wrong.pdf');
    await applicant.isAt('documents.choosing');
    await applicant.fill({ bank_statement: named('july.pdf', PDFS.prefixed) });
    await expect(linesOf(page)).toHaveText([/june.pdf.*Sent/, /july.pdf.*Sent/]);
  });

  test('asks for a locked statement’s password, and checks it', async ({ applicant, page }) => {
    await applicant.fill({ bank_statement: named('locked.pdf', PDFS.locked) });
    await applicant.answer({ password: '1457' }, 'Check password');
    await applicant.seesBeside('password', /does not open this file/);
    await expect(page.getByText('Bank statement received')).toBeHidden();
    await applicant.answer({ password: PASSWORD }, 'Check password');
    await applicant.sees('Bank statement received');
  });

  test('brings the news of a file into the window', async ({ applicant, page }) => {
    await page.setViewportSize({ width: 360, height: 480 });
    await applicant.fill({ bank_statement: pdf('june.pdf') });
    await applicant.sees('Bank statement received');
    await expect(applicant.button('Take back june.pdf')).toBeInViewport({ ratio: 1 });
  });

  test('keeps the focus on the document, and announces what became of each file', async ({
    applicant,
    page,
  }) => {
    const picker = applicant.control('bank_statement');
    const announced = page.locator('[aria-live], output');
    await picker.focus();
    await picker.setInputFiles([pdf('june.pdf'), named('locked.pdf', PDFS.locked)]);
    await expect(announced.filter({ hasText: /june.pdf.*Sent.*locked.pdf.*is locked/ })).toBeVisible();
    await applicant.isAt('documents.choosing');
    await expect(picker).toBeFocused();

    await applicant.control('password').fill(PASSWORD);
    await page.keyboard.press('Enter');
    await applicant.sees('Bank statement received');
    await expect(picker).toBeFocused();

    await applicant.button('Take back june.pdf').press('Enter');
    await expect(announced.filter({ hasText: 'That file is taken back.' })).toBeVisible();
    await expect(picker).toBeFocused();
  });

  test('marks a file that did not get through, and sends it again', async ({ applicant, page, network }) => {
    network.spoil(UPLOAD, 'loseRequest');
    await applicant.fill({ bank_statement: pdf('june.pdf') });
    await applicant.seesBeside('bank_statement', /has not reached us/);
    await applicant.press('Try again');
    await expect(linesOf(page)).toHaveText([/june.pdf.*Sent/]);
  });

  test('a file that arrived unheard can be taken back like any other', async ({
    applicant,
    page,
    network,
  }) => {
    network.spoil(UPLOAD, 'loseReply');
    await applicant.fill({ bank_statement: pdf('june.pdf') });
    await applicant.press('Take back june.pdf');
    await expect(linesOf(page)).toHaveCount(0);
    await expect(page.getByText('Bank statement received')).toBeHidden();
  });

  test('shows how far a long upload has got', async ({ applicant, page, context }) => {
    const slow = { offline: false, latency: 0, downloadThroughput: -1, uploadThroughput: 50_000 };
    await (await context.newCDPSession(page)).send('Network.emulateNetworkConditions', slow);
    await applicant.fill({
      bank_statement: named('long.pdf', Buffer.concat([PDFS.plain, Buffer.alloc(3_000_000)])),
    });
    await expect(page.getByText(/^[1-9]\d?% sent$/)).toBeVisible({ timeout: 30_000 });
    await applicant.reload();
    await expect(linesOf(page)).toHaveText([/long.pdf.*choose it again/]);
  });
});
