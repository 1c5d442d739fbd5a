// A form's unsent entries, kept on this device. Text is written at once; photos need a database.

function finished(request, event = "success") {
  return new Promise((resolve, reject) => {
    request.addEventListener(event, () => resolve(request.result));
    for (const failure of ["error", "abort"]) request.addEventListener(failure, () => reject(request.error));
  });
}

async function withPhotos(mode, use) {
  const opening = indexedDB.open("drafts");
  opening.addEventListener("upgradeneeded", () => opening.result.createObjectStore("photos"));
  const database = await finished(opening);
  const transaction = database.transaction("photos", mode);
  const request = use(transaction.objectStore("photos"));
  await finished(transaction, "complete").finally(() => database.close());
  return request.result;
}

// A browser may refuse to store anything. Reading then finds nothing, and writing gives false.
export class Draft {
  constructor(name) {
    this.name = name;
  }

  read() {
    try {
      return JSON.parse(localStorage.getItem(this.name));
    } catch {
      return null;
    }
  }

  write(entries) {
    try {
      localStorage.setItem(this.name, JSON.stringify({ entries, at: Date.now() }));
      return true;
    } catch {
      return false;
    }
  }

  async readPhotos() {
    return (await withPhotos("readonly", (store) => store.get(this.name)).catch(() => null)) ?? [];
  }

  writePhotos(photos) {
    return withPhotos("readwrite", (store) => store.put(photos, this.name)).then(() => true, () => false);
  }

  async clear() {
    await Promise.allSettled([
      (async () => localStorage.removeItem(this.name))(),
      withPhotos("readwrite", (store) => store.delete(this.name)),
    ]);
  }
}
