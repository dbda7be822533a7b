// What this browser keeps for the person signed in: drafts and unanswered commands.
// Storage may be blocked, full or wiped, so the page has to work without it.
"use strict";

const KEPT_FOR = 30 * 24 * 3600 * 1000; // as long as the server keeps a command's result
const cookie = (name) => document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1] ?? "";
// The frame that opens with no signal is nobody's, and goes by the server's last word.
const person = document.body.dataset.person ?? cookie("person");
const isStillSignedIn = () => Boolean(person) && person === cookie("person");

const store = {
  prefix: `fenaria/${person}/`,

  /** `value.at` is when it was made. Returns whether it is now stored. */
  set(key, value) {
    return withStorage(() => {
      localStorage.setItem(this.prefix + key, JSON.stringify(value));
      return true;
    });
  },

  get(key) {
    return withStorage(() => JSON.parse(localStorage.getItem(this.prefix + key)));
  },

  remove(key) {
    withStorage(() => localStorage.removeItem(this.prefix + key));
  },

  all(kind) {
    const keys = storedKeys(this.prefix + kind);
    return keys.map((key) => this.get(key.slice(this.prefix.length))).filter(Boolean);
  },
};

function withStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

function storedKeys(prefix) {
  return withStorage(() => Object.keys(localStorage).filter((key) => key.startsWith(prefix))) ?? [];
}

/** Drafts go stale. A command stays until it is answered or discarded. */
for (const key of storedKeys("fenaria/").filter((each) => each.split("/")[2] === "draft")) {
  if (withStorage(() => JSON.parse(localStorage.getItem(key)).at) < Date.now() - KEPT_FOR) localStorage.removeItem(key);
}
