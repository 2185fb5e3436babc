// What the tests run inside the page, to see what may be over before a question from outside arrives.
//
// - Playwright sends each function as text, so none may use anything else of this file.

declare global {
  interface Window {
    /** The notices that have been shown, and that no test has yet claimed. */
    noticesShown: string[];
  }
}

/** A notice fades after some seconds, so each is noted as it comes. */
export function recordNotices() {
  window.noticesShown = [];
  let latest: string | undefined;
  const observer = new MutationObserver(() => {
    const notice = document.querySelector(".notice");
    const text = notice?.textContent;
    if (text && text !== latest && notice.checkVisibility()) window.noticesShown.push(text);
    latest = text;
  });
  observer.observe(document, { subtree: true, childList: true, characterData: true });
}

/** Changes the address, and waits until the page has followed it. */
export async function changeAddress(hash: string) {
  const before = location.hash;
  location.hash = hash;
  if (location.hash === before) return;
  await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
}

/** Watches for elements that come, go or change. A progress bar that moves does not count. */
export function watchElements() {
  let hasChanged = false;
  const observer = new MutationObserver((changes) => {
    hasChanged ||= changes.some((change) => !(change.target instanceof HTMLProgressElement));
  });
  observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  return {
    /** Tells whether there was any change. */
    stop() {
      observer.disconnect();
      return hasChanged;
    },
  };
}

/**
 * Holds back what the page asks its workers, as if a large game were slow to answer.
 * That begins with the request for the operation `op`, or with the one that follows it.
 */
export function holdRequests({ op, begins }: { op: string; begins: "with it" | "after it" }) {
  const post = Reflect.get(Worker.prototype, "postMessage");
  const held: (() => void)[] = [];
  const holding = Promise.withResolvers<void>();
  let hasComeBefore = false;
  Worker.prototype.postMessage = function (this: Worker, message: unknown) {
    const send = () => post.call(this, message);
    const isIt = JSON.stringify(message).includes(`"op":"${op}"`);
    if (hasComeBefore || (isIt && begins === "with it")) {
      held.push(send);
      holding.resolve();
    } else {
      send();
    }
    hasComeBefore ||= isIt;
  };
  return {
    /** Resolves once a request is being held. */
    hasBegun: holding.promise,
    release() {
      Worker.prototype.postMessage = post;
      for (const send of held) send();
    },
  };
}

/** Holds back each write to a file, as if the disk were slow. */
export function holdWrites() {
  const create = Reflect.get(FileSystemFileHandle.prototype, "createWritable");
  const holding = Promise.withResolvers<void>();
  const released = Promise.withResolvers<void>();
  FileSystemFileHandle.prototype.createWritable = async function (this: FileSystemFileHandle) {
    holding.resolve();
    await released.promise;
    return create.call(this);
  };
  return {
    /** Resolves once a write is being held. */
    hasBegun: holding.promise,
    release: released.resolve,
  };
}
