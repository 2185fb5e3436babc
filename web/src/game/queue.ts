/** Runs steps one after another. A step that fails does not stop the next. */
export class Queue {
  private latestStep: Promise<unknown> = Promise.resolve();
  private unfinished = 0;

  get isBusy(): boolean {
    return this.unfinished > 0;
  }

  add<Result>(step: () => Promise<Result>): Promise<Result> {
    this.unfinished += 1;
    const result = this.latestStep.then(step).finally(() => (this.unfinished -= 1));
    this.latestStep = result.catch(() => undefined);
    return result;
  }

  /** Waits for the steps that have been added so far. */
  async finished(): Promise<void> {
    await this.latestStep;
  }
}
