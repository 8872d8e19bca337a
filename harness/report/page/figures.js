// Draws each <figure data-figure> as stacked bars, and offers it as an SVG file.
"use strict";

// Debian ships Vega as separate CommonJS modules, which the build lists in `modules`.
const loaded = {};
function load(name) {
  if (!loaded[name]) modules[name](loaded[name] = {}, {}, load);
  return loaded[name];
}
Object.assign(load("vega-dataflow").transforms, load("vega-transforms"),
              load("vega-view-transforms"), load("vega-encode"));

const BarStep = 80;

// Bars go by their place, since a workload may have the name of a total.
function barSpecification({axis, segments, bars}) {
  const parts = bars.flatMap((bar, place) => {
    let top = 0;
    return bar.shares.map(({share, text}, index) => ({
      place,
      segment: segments[index].name,
      bottom: top,
      top: top += share,
      tip: `${bar.name}, ${segments[index].name}: ${text}`,
    }));
  });
  const labels = bars.map((bar, place) => {
    const [rate, interval = ""] = bar.headline.split(" ");
    return {place, name: bar.name, runs: `n = ${bar.runs}`, rate, interval};
  });
  const label = (field, y, style) => ({
    type: "text",
    from: {data: "labels"},
    encode: {
      enter: {
        x: {scale: "x", field: "place", band: 0.5},
        y,
        text: {field},
        tooltip: {field},
        align: {value: "center"},
        limit: {value: BarStep - 2},
        ...style,
      },
    },
  });
  const strong = {fontSize: {value: 12}, fontWeight: {value: "bold"}};
  const faint = {fontSize: {value: 10}, fill: {value: "#555"}};
  return {
    width: BarStep * bars.length,
    height: 240,
    padding: 5,
    background: "white",
    data: [{name: "parts", values: parts}, {name: "labels", values: labels}],
    scales: [
      {name: "x", type: "band", domain: labels.map(({place}) => place), range: "width",
       paddingInner: 0.3, paddingOuter: 0.15},
      {name: "y", type: "linear", domain: [0, 1], range: "height"},
      {name: "colour", type: "ordinal", domain: segments.map(({name}) => name),
       range: segments.map(({colour}) => colour)},
    ],
    axes: [{orient: "left", scale: "y", format: ".0%", tickCount: 5, grid: true, title: axis}],
    legends: [{fill: "colour", symbolType: "square", labelFontSize: 11, labelLimit: 200,
               values: segments.map(({name}) => name).reverse()}],
    marks: [
      {
        type: "rect",
        from: {data: "parts"},
        encode: {
          enter: {
            x: {scale: "x", field: "place"},
            width: {scale: "x", band: 1},
            y: {scale: "y", field: "bottom"},
            y2: {scale: "y", field: "top"},
            fill: {scale: "colour", field: "segment"},
            tooltip: {field: "tip"},
          },
        },
      },
      label("rate", {value: -18}, strong),
      label("interval", {value: -5}, faint),
      label("name", {signal: "height + 16"}, {fontSize: {value: 12}}),
      label("runs", {signal: "height + 29"}, faint),
    ],
  };
}

async function draw(element) {
  const figure = JSON.parse(element.dataset.figure);
  const runtime = load("vega-parser").parse(barSpecification(figure));
  const view = new (load("vega-view").View)(
      runtime, {renderer: "svg", container: element.firstElementChild});
  await view.runAsync();
  const link = document.createElement("a");
  link.textContent = "Save as SVG";
  link.download = figure.title.replace(/\W+/g, "-").toLowerCase() + ".svg";
  link.href = URL.createObjectURL(new Blob([await view.toSVG()], {type: "image/svg+xml"}));
  element.lastElementChild.append(" ", link);
}

document.querySelectorAll("figure[data-figure]").forEach(draw);
