/** The browser's IndexedDB, for what its plain storage cannot hold: folders, pictures and sounds. */

const STORE = "values";

const outcomeOf = <Value>(request: IDBRequest<Value>): Promise<Value> =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let opened: Promise<IDBDatabase> | undefined;

async function open(): Promise<IDBDatabase> {
  const request = indexedDB.open("loopwright.studio", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return outcomeOf(request);
}

/** A change counts only once its transaction is complete, which is when a full disk shows. */
async function use<Value>(
  mode: IDBTransactionMode,
  ask: (store: IDBObjectStore) => IDBRequest<Value>,
): Promise<Value> {
  opened ??= open();
  const transaction = (await opened).transaction(STORE, mode);
  const request = ask(transaction.objectStore(STORE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

export const database = {
  get: <Value>(key: string): Promise<Value | undefined> =>
    use("readonly", (store) => store.get(key)),
  set: (key: string, value: unknown): Promise<unknown> =>
    use("readwrite", (store) => store.put(value, key)),
  delete: (key: string): Promise<unknown> => use("readwrite", (store) => store.delete(key)),
};
