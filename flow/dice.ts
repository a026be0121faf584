import { createHash } from 'node:crypto';

const MODULUS = 2_147_483_647;

/** Choices that look random, and are the same each time for one seed. */
export class Dice {
  #state: number;

  constructor(seed: string | number) {
    this.#state =
      typeof seed === 'number'
        ? seed
        : (createHash('md5').update(seed).digest().readUInt32BE() % MODULUS) + 1;
  }

  below(limit: number): number {
    this.#state = (this.#state * 48_271) % MODULUS;
    return this.#state % limit;
  }

  chance(percent: number): boolean {
    return this.below(100) < percent;
  }

  oneOf<Item>(items: readonly Item[]): Item {
    if (items.length === 0) throw new Error('There is nothing to choose from');
    return items[this.below(items.length)] as Item;
  }

  someOf<Item>(items: readonly Item[], percent = 50): Item[] {
    return items.filter(() => this.chance(percent));
  }
}
