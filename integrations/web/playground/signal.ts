/** Something that happens, for any number of listeners. */
export class Signal<Arguments extends unknown[] = []> {
  readonly #listeners: ((...values: Arguments) => void)[] = [];

  listen(listener: (...values: Arguments) => void): void {
    this.#listeners.push(listener);
  }

  send(...values: Arguments): void {
    for (const listener of this.#listeners) listener(...values);
  }
}
