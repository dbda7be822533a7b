// A part of a sentence is as wide as its `data-text`, which this keeps up with the typing.
"use strict";

document.addEventListener("input", ({ target }) => {
  const part = target.closest(".part[data-text]");
  if (part) part.dataset.text = target.selectedOptions?.[0].text ?? (target.value || target.placeholder);
});
