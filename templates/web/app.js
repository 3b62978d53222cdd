// Comforts only: every page works without this, and all reading and marking happen on the server.
"use strict";
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const on = (selector, event, action) =>
  all(selector).forEach((element) => element.addEventListener(event, (happening) => action(element, happening)));

document.documentElement.classList.add("js");
on("[data-back]", "click", () => history.back());

// Show that the server is at work, unless the answer is a file and so the page stays
const busy = (is) => document.documentElement.classList.toggle("busy", is);
on("form", "submit", (_, event) => busy(!event.submitter?.matches("[data-download]")));
on("[data-slow]", "click", (_, event) => busy(!(event.ctrlKey || event.metaKey || event.shiftKey)));
addEventListener("pageshow", () => busy(false));

on("textarea", "keydown", (area, event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) area.form?.requestSubmit();
});

for (const form of all("form.paste")) {
  const { text, file } = form.elements;
  const send = () => {
    const limit = Number(form.dataset.limit);
    if (file.files[0]?.size > limit) {
      file.value = "";
      alert(`That file is larger than the limit of ${limit / 1e6} MB. Split it, or paste one question.`);
    } else if (file.files.length) form.requestSubmit();
  };
  on("[data-example]", "click", (button) => {
    text.value = button.dataset.example;
    text.focus();
  });
  file.addEventListener("change", send);
  addEventListener("pageshow", () => (file.value = "")); // or after Back, the old file would win over new text
  for (const name of ["dragover", "dragleave", "drop"]) {
    addEventListener(name, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      form.classList.toggle("dropping", name === "dragover");
      if (name !== "drop") return;
      if (event.dataTransfer.files.length > 1) return alert("Drop one file at a time.");
      file.files = event.dataTransfer.files;
      send();
    });
  }
}

on(".source mark", "pointerenter", (mark) => {
  document.querySelector(".legend").textContent = `${mark.textContent} was read as: ${mark.title}`;
});
on("form.data input", "input", (input) => {
  input.form.querySelector("button").classList.add("primary");
  if (input.style.width) input.style.width = `${Math.max(input.value.length, 2) + 2.5}ch`;
});

// The working, a stage at a time
for (const stages of all("[data-steps] .stages")) {
  const hidden = all(".stage", stages);
  if (!hidden.length) continue;
  const count = hidden.length;
  const button = Object.assign(document.createElement("button"), { type: "button", className: "primary next" });
  const label = () => (button.textContent = `Show step ${count - hidden.length + 1} of ${count}`);
  hidden.forEach((stage) => (stage.hidden = true));
  stages.setAttribute("aria-live", "polite");
  stages.after(button);
  label();
  button.addEventListener("click", () => {
    hidden.shift().hidden = false;
    if (hidden.length) label();
    else button.remove();
    (hidden.length ? button : document.querySelector("button.next"))?.focus({ preventScroll: !hidden.length });
    if (hidden.length) button.scrollIntoView({ block: "nearest" });
  });
}

// Each value goes to the server as it is typed, which says how it reads and, in practice, saves it
for (const input of all("input[data-echo]:not([readonly])")) {
  const note = document.getElementById(`${input.id}-echo`);
  let queue = Promise.resolve(); // one request at a time, so that the last typed is the last saved
  let sent = input.value;
  const send = async () => {
    if (input.value === sent) return;
    const value = input.value;
    try {
      const body = new URLSearchParams({ [`value-${input.dataset.place}`]: value });
      const response = await fetch(input.dataset.echo, { method: "POST", body, keepalive: true });
      const { read_as, fault } = (await response.json())[input.dataset.place];
      sent = value;
      note.textContent = fault ? `Not read: ${fault}.` : read_as && `Read as ${read_as}`;
      note.classList.toggle("fault", Boolean(fault));
    } catch {
      note.textContent = "Not saved: examprep did not take this. Is it still running?";
      note.classList.add("fault");
    }
  };
  input.addEventListener("input", () => {
    input.parentElement.className = "slot";
    input.parentElement.querySelector(".badge")?.remove();
    queue = queue.then(send);
  });
}

// Beside its question, the first empty box is ready to type in. On a phone, that would scroll the question away
if (matchMedia("(min-width: 56.01rem)").matches)
  all(".fresh input[data-echo]").find((input) => !input.value)?.focus({ preventScroll: true });

// In an exam, Enter moves on, and the paper is handed in when the time is up
for (const clock of all("[data-seconds]")) {
  const form = clock.closest("form");
  const boxes = all("input[data-echo]", form);
  const end = Date.now() + 1000 * Number(clock.dataset.seconds);
  const tick = () => {
    const left = Math.max(0, Math.round((end - Date.now()) / 1000));
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`;
    clock.classList.toggle("late", left < 120);
    if (left) setTimeout(tick, 500);
    else form.requestSubmit();
  };
  tick();
  on("input[data-echo]", "keydown", (input, event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    boxes[boxes.indexOf(input) + 1]?.focus();
  });
}

on("[data-copy]", "click", async (button) => {
  const area = document.getElementById(button.dataset.copy);
  try {
    await navigator.clipboard.writeText(area.value);
    button.textContent = "Copied";
  } catch {
    area.closest("details").open = true;
    area.select();
    button.textContent = "Selected: press Ctrl-C";
  }
});
on("[data-paste]", "click", async (button) => {
  const area = document.getElementById(button.dataset.paste);
  area.focus();
  try {
    area.value = await navigator.clipboard.readText();
  } catch {
    button.textContent = "Press Ctrl-V";
  }
});

for (const slider of all("input[data-for]")) {
  const box = document.getElementById(slider.dataset.for);
  slider.addEventListener("input", () => (box.value = slider.value));
  box.addEventListener("input", () => (slider.value = box.value));
}
