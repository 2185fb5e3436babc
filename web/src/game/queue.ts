/** Runs steps one after another. A step that fails does not stop the next. */
export class Queue {
  private latestStep: Promise<unknown> = Promise.resolve();

  add<Result>(step: () => Promise<Result>): Promise<Result> {
    const result = this.latestStep.then(step);
    this.latestStep = result.catch(() => undefined);
    return result;
  }

  /** Waits for the steps that have been added so far. */
  async finished(): Promise<void> {
    await this.latestStep;
  }
}
