/** What a person does to whatever is on the page, with no sample behind it. */
import { fireEvent } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { pdfSaying } from '../../../flow/samples/files.ts';
import type { Acts, Setting } from './mishaps.ts';
import { photo } from './stand-ins.ts';

const user = () => userEvent.setup({ delay: null, pointerEventsCheck: 0, applyAccept: false });

export function inReach<Found extends HTMLElement>(selector: string): Found[] {
  const front = document.getElementsByTagName('dialog')[0] ?? document.getElementsByTagName('main')[0];
  return [...(front?.querySelectorAll<Found>(selector) ?? [])];
}

function on<Found extends HTMLElement>(
  selector: string,
  act: (element: Found, setting: Setting) => unknown,
): [selector: string, act: Acts[string]] {
  return [selector, (setting) => act(setting.dice.oneOf(inReach<Found>(selector)), setting)];
}

const FIGURES = [
  '1250000.5',
  '0803 555 0142',
  '+2348035550142',
  '450,000',
  '₦ 9k',
  '300000,5',
  '$900',
  '0',
  '31',
  '1990',
  '123456',
];
const WORDS = ['adaeze@gmial.com', ' ADA@example.com ', 'ike', 'first b', 'Ọlọ́run', '<b>', 'a'];
const DATES = ['01/05/1990', '19900501', 'May 1, 1990', '1may1990', '1-5-90', '7'];
const MENDING = [
  '{Backspace}',
  '{Home}9',
  '{Home}{ArrowRight}{Delete}',
  '{ArrowLeft>3/}{Backspace}',
  '{ArrowDown}',
];
const BOXES = 'input:not([type=file], [type=checkbox], [type=range], [hidden])';

const [JPEG, PNG, HEIC] = ['\xff\xd8\xff', '\x89PNG\r\n\x1a\n', '\0\0\0\0ftypheic'];
const FILES = [
  () => photo('camera.jpg', `${JPEG}Exif\0`, 4000, 3000, 3_000_000),
  () => photo('placed.jpg', `${JPEG}Exif\0`, 1200, 900, 90_000),
  () => photo('small.png', PNG, 800, 600, 380_000),
  () => photo('plain.png', PNG, 1600, 1000, 395_000),
  () => photo('scrolling.png', PNG, 1080, 9000, 900_000),
  () => photo('huge.jpg', JPEG, 9000, 7000, 11_000_000),
  () => photo('cut.jpg', `${JPEG}Exif\0`, 0, 0, 500_000),
  () => photo('half.jpg', `${JPEG}Exif\0half`, 4000, 3000, 1_500_000),
  () => photo('drawn.heic', HEIC, 1500, 1000, 200_000),
  () => photo('foreign.heic', HEIC, 0, 0, 200_000),
  () => photo('long.pdf', '%PDF-1.4\n', 0, 0, 11_000_000),
  () => new File([pdfSaying('misnamed')], 'misnamed.jpg', { type: 'image/jpeg' }),
  () => new File([], 'empty.pdf'),
];

async function typeIn(box: HTMLInputElement, { dice, tab }: Setting) {
  const isFigure = /numeric|decimal|tel/.test(box.inputMode + box.type) || dice.chance(20);
  const text = dice.oneOf(/_(day|month|year)$/.test(box.name) ? DATES : isFigure ? FIGURES : WORDS);
  const keys = user();
  await keys.click(box);
  if (dice.chance(70)) box.select();
  await (dice.chance(30) ? keys.paste(text) : keys.keyboard(text));
  if (dice.chance(40)) await keys.keyboard(dice.oneOf(MENDING));
  const ending = dice.oneOf(['{Tab}', '{Enter}', '']);
  await (ending ? keys.keyboard(ending) : tab.wait(dice.oneOf([0, 1050, 2050])));
}

function slide(slider: HTMLInputElement, { dice }: Setting) {
  const touch = (clientX: number, clientY: number) => ({ touches: [{ clientX, clientY }] });
  const isTouch = dice.chance(60);
  fireEvent[isTouch ? 'pointerDown' : 'keyDown'](slider);
  if (isTouch) fireEvent.touchStart(slider, touch(0, 0));
  fireEvent.change(slider, { target: { value: Number(slider.max) * dice.oneOf([0.1, 0.5, 0.75]) } });
  if (!isTouch) return;
  fireEvent.touchMove(slider, dice.oneOf([touch(30, 4), touch(4, 30), touch(2, 2)]));
  fireEvent[dice.oneOf(['touchEnd', 'touchCancel'] as const)](slider);
}

export const press = (control: HTMLElement): Promise<void> => user().click(control);

/** Each with what must be on the page for it. */
export const FIDDLES: Record<string, [selector: string, act: Acts[string]]> = {
  type: on(BOXES, typeIn),
  'type on': on(BOXES, typeIn),
  tick: on('[type=checkbox]', press),
  'type in a list or an amount': on('[list], [inputmode=decimal]', typeIn),
  choose: on<HTMLSelectElement>('select', (list, { dice }) => {
    if (dice.chance(50)) fireEvent.keyDown(list, { key: 'ArrowDown' });
    list.focus();
    fireEvent.change(list, { target: { value: dice.oneOf([...list.options]).value } });
  }),
  slide: on('[type=range]', slide),
  'slide on': on('[type=range]', slide),
  'pick a photo': on<HTMLInputElement>('[type=file]', (picker, { dice }) =>
    user().upload(
      picker,
      Array.from({ length: picker.multiple ? 1 + dice.below(2) : 1 }, () => dice.oneOf(FILES)()),
    ),
  ),
};

export const FUMBLES: typeof FIDDLES = {
  ...FIDDLES,
  press: on('button, a', press),
  'press twice': on('button', (button) => user().dblClick(button)),
  'press Escape': on('button', () => user().keyboard('{Escape}')),
};
