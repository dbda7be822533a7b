// Shows the part of a chosen picture that its sliders keep. `thumbnails.py` cuts out the same square.
"use strict";

let picture = null;

function cropOf({ elements: { across, down, zoom } }) {
  const side = (Math.min(picture.width, picture.height) * 100) / zoom.value;
  const spare = { across: picture.width - side, down: picture.height - side };
  return { side, spare, left: (spare.across * across.value) / 100, top: (spare.down * down.value) / 100 };
}

function drawCrop(form) {
  const canvas = form.querySelector("canvas");
  const context = canvas.getContext("2d");
  context.clearRect(0, 0, canvas.width, canvas.height);
  if (!picture) return;
  const { side, left, top } = cropOf(form);
  context.fillStyle = "#fbf2de";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(picture, left, top, side, side, 0, 0, canvas.width, canvas.height);
}

document.addEventListener("input", async ({ target }) => {
  if (!target.form?.hasAttribute("data-crops")) return;
  if (target.type === "file") {
    // Most browsers cannot show a HEIC, which the server reads all the same.
    picture = target.files[0] ? await createImageBitmap(target.files[0]).catch(() => null) : null;
  }
  drawCrop(target.form);
});

// Dragging the picture moves the sliders.
document.addEventListener("pointerdown", (start) => {
  const canvas = start.target.closest("[data-crops] canvas");
  if (!canvas || !picture) return;
  const form = canvas.closest("form");
  const { side, spare, left, top } = cropOf(form);
  const scale = side / canvas.clientWidth;
  canvas.setPointerCapture(start.pointerId);
  canvas.onlostpointercapture = () => (canvas.onpointermove = null);
  canvas.onpointermove = ({ clientX, clientY }) => {
    const corner = { across: left + (start.clientX - clientX) * scale, down: top + (start.clientY - clientY) * scale };
    for (const name of ["across", "down"].filter((each) => spare[each] > 0)) {
      form.elements[name].value = (100 * corner[name]) / spare[name];
      form.elements[name].dispatchEvent(new Event("input", { bubbles: true }));
    }
  };
});
