// `measures` is defined above this line: for each readout, a function of p, q and the base of the logarithm.
const BASES = { bits: 2, nats: Math.E };

const decimal = (value) => (value === Infinity ? "∞" : value.toFixed(3).replace(/^-(?=[0.]+$)/, ""));

// Set one probability. The others share what is left, in their old proportions if they have any.
function withEntry(distribution, place, value) {
  const others = distribution.reduce((total, entry, k) => (k === place ? total : total + entry), 0);
  const share = (entry) => (others > 0 ? entry / others : 1 / (distribution.length - 1));
  return distribution.map((entry, k) => (k === place ? value : (1 - value) * share(entry)));
}

function start(widget) {
  const all = (selector) => [...widget.querySelectorAll(selector)];
  const one = (selector) => widget.querySelector(selector);
  const state = {};

  function showSliders() {
    for (const slider of all(".row:not([hidden]) input")) {
      const value = state[slider.dataset.name][slider.dataset.place];
      slider.value = value;
      slider.setAttribute("aria-valuetext", decimal(value));
      slider.nextElementSibling.textContent = decimal(value);
    }
  }

  function showMeasures() {
    const unit = one(".units :checked");
    const values = {};
    for (const [name, measure] of Object.entries(measures)) {
      values[name] = measure(state.p, state.q, BASES[unit.value]);
      one(`.${name} output`).textContent = decimal(values[name]);
    }
    const infinite = values.divergence === Infinity;
    const scale = 4 * Math.max(1, Math.ceil((infinite ? values.entropy + 1 : values.cross_entropy) / 4));
    one(".bar .entropy").style.width = `${(100 * values.entropy) / scale}%`;
    one(".bar .divergence").style.width = `${infinite ? 0 : (100 * Math.max(0, values.divergence)) / scale}%`;
    one(".bar .divergence").classList.toggle("endless", infinite);
    one(".scale :last-child").textContent = `${scale} ${unit.parentElement.textContent.trim()}`;
    one(".infinite").hidden = !infinite;
  }

  function show(pressed) {
    for (const button of all("button")) button.setAttribute("aria-pressed", button === pressed);
    showSliders();
    showMeasures();
  }

  function load(button) {
    const { p, q, unit } = JSON.parse(button.dataset.preset);
    Object.assign(state, { p, q });
    for (const row of all(".row")) row.hidden = row.dataset.rows !== button.dataset.rows;
    one(`.units [value=${unit}]`).checked = true;
    show(button);
  }

  for (const button of all("button")) button.addEventListener("click", () => load(button));
  one(".units").addEventListener("change", showMeasures);
  one(".sliders").addEventListener("input", ({ target }) => {
    const { name, place } = target.dataset;
    state[name] = withEntry(state[name], Number(place), target.valueAsNumber);
    show(null);
  });
  load(one("button"));
  widget.hidden = false;
}

document.querySelectorAll(".widget").forEach(start);
