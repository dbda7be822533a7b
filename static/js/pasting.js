// A picture that is pasted or dropped anywhere on the page goes into its file field.
"use strict";

{
  const PREVIEW = 320;
  const field = () => document.querySelector("[data-takes-paste]");

  function take(event, files) {
    const picture = [...files].find((file) => file.type.startsWith("image/") || /\.hei[cf]$/i.test(file.name));
    if (!field() || !picture) return;
    event.preventDefault();
    const chosen = new DataTransfer();
    chosen.items.add(picture);
    field().files = chosen.files;
    for (const type of ["input", "change"]) field().dispatchEvent(new Event(type, { bubbles: true }));
    field().form.querySelector("button").focus({ preventScroll: true });
    field().scrollIntoView({ block: "center" });
  }

  async function showChosen() {
    const canvas = document.getElementById("chosen-picture");
    if (!canvas) return;
    const file = field().files[0];
    const image = file && (await createImageBitmap(file).catch(() => null)); // few browsers read HEIC
    const scale = image ? Math.min(1, PREVIEW / Math.max(image.width, image.height)) : 0;
    canvas.width = image ? image.width * scale : 0;
    canvas.height = image ? image.height * scale : 0;
    if (image) canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  }

  document.addEventListener("paste", (event) => {
    // A word processor copies a picture of its text along with the text.
    const typing = event.target.matches?.("[type=text], textarea") && event.clipboardData.getData("text/plain");
    if (!typing) take(event, event.clipboardData.files);
  });
  document.addEventListener("drop", (event) => take(event, event.dataTransfer.files));
  document.addEventListener("dragover", (event) => field() && event.dataTransfer.types.includes("Files") && event.preventDefault());
  document.addEventListener("change", ({ target }) => target === field() && showChosen());
  document.addEventListener("htmx:finally:swap", () => field()?.files.length || showChosen());
}
