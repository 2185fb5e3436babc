// A game's unsaved files. Each change goes to the browser's storage at once, so a reload or a crash loses none.
import { computed, signal } from "@preact/signals";

import { type Draft, loadDrafts, storeDraft } from "./storage";

export class Drafts {
  readonly byFile = signal<ReadonlyMap<string, Draft>>(new Map());
  readonly texts = computed<ReadonlyMap<string, string>>(
    () => new Map([...this.byFile.value].map(([file, draft]) => [file, draft.text])),
  );
  /** False if the browser has refused to store a draft, as it does when the disk is full. */
  readonly areKept = signal(true);
  private readonly unstored = new Set<string>();
  private isStoring = false;

  private constructor(private readonly gameKey: string) {}

  static async load(gameKey: string): Promise<Drafts> {
    const drafts = new Drafts(gameKey);
    drafts.byFile.value = await loadDrafts(gameKey);
    return drafts;
  }

  /** Whether closing the page now would lose an edit. */
  get areAtRisk(): boolean {
    return this.isStoring || !this.areKept.peek();
  }

  /** Takes the drafts that another tab has stored, and tells whether any differs. It never drops an edit made here. */
  async reload(): Promise<boolean> {
    if (this.areAtRisk) return false;
    const own = this.byFile.peek();
    const stored = await loadDrafts(this.gameKey);
    const isSame =
      stored.size === own.size && [...stored].every(([file, { text }]) => own.get(file)?.text === text);
    if (isSame || this.byFile.peek() !== own) return false;
    this.byFile.value = stored;
    return true;
  }

  /** Sets these files' drafts, or removes those that are undefined. */
  change(changes: Iterable<[string, Draft | undefined]>): void {
    const drafts = new Map(this.byFile.peek());
    for (const [file, draft] of changes) {
      if (draft) drafts.set(file, draft);
      else drafts.delete(file);
      this.unstored.add(file);
    }
    this.byFile.value = drafts;
    void this.store();
  }

  /** One write runs at a time, so quick typing in a long file does not pile them up. */
  private async store(): Promise<void> {
    if (this.isStoring) return;
    this.isStoring = true;
    // A file that changes during its write is added again, and so this loop comes back to it.
    for (const file of this.unstored) {
      this.unstored.delete(file);
      try {
        await storeDraft(this.gameKey, file, this.byFile.peek().get(file));
      } catch {
        this.unstored.add(file);
        break;
      }
    }
    this.areKept.value = this.unstored.size === 0;
    this.isStoring = false;
  }
}
