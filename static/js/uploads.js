// A file goes beside the queue and not in it, shows its progress, and takes as long as it needs.
"use strict";

const UPLOAD_SILENCE = 60_000; // with no progress
const PROCESSING = 300_000; // once it has all been sent
const uploads = new Set(); // the keys of the forms whose files are on their way
const failedUploads = new WeakMap(); // form → the command that got no answer

async function upload(tapped, form) {
  if (uploads.has(tapped.form)) return;
  // The same file again is the same command, which may have landed.
  const failed = failedUploads.get(form);
  const command = failed && lastEdit(form) <= failed.at ? failed : withFiles(tapped, form);
  failedUploads.delete(form);
  await sendUpload(command, form);
}

function withFiles(command, form) {
  const body = new FormData();
  for (const [name, value] of new URLSearchParams(command.body)) body.append(name, value);
  for (const [name, value] of new FormData(form)) if (value instanceof File && value.name) body.append(name, value);
  return Object.assign(command, { body, timeout: 0 });
}

async function sendUpload(command, form) {
  const request = { ...command, source: form.isConnected ? form : undefined };
  let cancelled = false;
  const cancel = () => {
    cancelled = true;
    request.abort();
  };
  const notice = notify("upload", wording.uploading, { [wording.cancel]: cancel });
  const bar = made("progress", { max: 1, value: 0 });
  bar.setAttribute("aria-label", wording.uploading);
  notice.firstChild.append(bar);
  request.fetch = (address, options) => fetchWithProgress(address, options, bar);
  uploads.add(command.form);
  showProgress();
  const answer = await exchange(request);
  notice.remove();
  if (!isUnanswered(answer)) {
    await receive(command, answer);
    connect(); // its page may be older than one that came meanwhile
  } else {
    stay();
    failedUploads.set(form, command);
    const buttons = { [wording.retry]: () => sendUpload(command, form), [wording.dismiss]: () => dismiss("upload") };
    if (!cancelled) notify("upload", answer?.reason?.textContent ?? wording.unsaved, buttons);
  }
  uploads.delete(command.form);
  work();
}

/** `fetch` cannot say how much it has sent. */
function fetchWithProgress(address, { body, headers, signal }, bar) {
  return new Promise((resolve, reject) => {
    const xhr = new XMLHttpRequest();
    let watchdog;
    const allow = (time) => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => xhr.abort(), time);
    };
    xhr.open("POST", address);
    for (const [name, value] of Object.entries(headers)) xhr.setRequestHeader(name, value);
    xhr.upload.addEventListener("progress", ({ loaded, total }) => {
      bar.value = loaded / total;
      allow(UPLOAD_SILENCE);
    });
    xhr.upload.addEventListener("load", () => {
      bar.removeAttribute("value");
      allow(PROCESSING);
    });
    xhr.addEventListener("loadend", () => {
      clearTimeout(watchdog);
      if (xhr.status) resolve(responseOf(xhr, address));
      else reject(new DOMException("The upload stopped", "AbortError"));
    });
    signal.addEventListener("abort", () => xhr.abort());
    allow(UPLOAD_SILENCE);
    xhr.send(body);
  });
}

function responseOf(xhr, address) {
  const lines = xhr.getAllResponseHeaders().trim().split("\r\n");
  const headers = new Headers(lines.map((line) => line.match(/^(.*?): ?(.*)$/).slice(1)));
  if (xhr.responseURL !== new URL(address, location).href) headers.set("HX-Replace-Url", xhr.responseURL);
  return new Response(xhr.responseText, { status: xhr.status, headers });
}
