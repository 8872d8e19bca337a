#!/bin/bash
# Prints the end of a report's page: Vega with its licences, and the script that draws with it.
set -euo pipefail

readonly vega=${1:?usage: make_tail.sh VEGA_FOLDER VEGA_COPYRIGHT_FILE} copyright=$2
readonly modules=(
  canvas dataflow encode event-selector expression format functions loader parser runtime scale
  scenegraph selections statistics time transforms util view view-transforms
)

if [[ ! -f $vega/vega-view.min.js || ! -f $copyright ]]; then
  echo "Vega is not in $vega, or its licence is not $copyright. Install Debian's libjs-vega," \
    "or give make VEGA=FOLDER VEGA_COPYRIGHT=FILE." >&2
  exit 1
fi

echo '<details><summary>The figures are drawn by Vega. Its licences</summary><pre>'
echo 'Vega includes parts of D3, Copyright 2010-2021 Mike Bostock, under the BSD-3-Clause and ISC'
echo 'licences below.'
echo
sed 's/&/\&amp;/g; s/</\&lt;/g' "$copyright"
echo '</pre></details>'

echo '<script>const modules = {'
for module in "${modules[@]}"; do
  echo "'vega-$module'(exports, module, require) {"
  # One module's file lacks the last letter of its name.
  grep -v '^//# sourceMappingURL=' "$vega/vega-${module/selections/selection}.min.js"
  echo '},'
done
echo '};</script>'

echo '<script>'
cat "$(dirname "$0")/figures.js"
echo '</script></body></html>'
