// The assignment's form works without this. It adds a search, a total and the browser's time zone.

function setUpForm(form) {
  const rows = [...form.querySelectorAll(".picker > li")];
  const search = form.querySelector("input[type=search]");
  const total = form.querySelector("output");
  const update = () => {
    const picked = rows.filter((row) => row.querySelector(":checked"));
    const fields = picked.map((row) => row.querySelector(".points input"));
    const points = fields.reduce((sum, field) => sum + (Number(field.value || field.placeholder) || 0), 0);
    total.textContent = total.dataset.text.replace("#count", picked.length).replace("#points", +points.toFixed(2));
    for (const row of rows) {
      row.hidden = !row.querySelector("label").textContent.toLowerCase().includes(search.value.trim().toLowerCase());
    }
  };
  form.addEventListener("input", update);
  search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  update();
  form.elements.timezone.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
}

const form = document.getElementById("assignment");
if (form) setUpForm(form);

// A regrade's preview keeps itself up to date until it is ready.
while (document.querySelector("#preview[data-waiting]")) {
  await new Promise((resolve) => setTimeout(resolve, 2000));
  const answer = await fetch(location.href).catch(() => null);
  if (!answer?.ok) continue;
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  document.getElementById("preview").replaceWith(page.getElementById("preview") ?? "");
}
