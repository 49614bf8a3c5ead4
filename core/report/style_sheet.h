#pragma once

#include <string_view>

namespace quotalab::html {

/// A browser leaves backgrounds out of a print unless it is told otherwise, and here they carry meaning.
inline constexpr std::string_view styleSheet = R"(
*{box-sizing:border-box;-webkit-print-color-adjust:exact;print-color-adjust:exact}
body{font:15px/1.5 system-ui,Helvetica,Arial,sans-serif;color:#1b1f24;background:#fff;max-width:940px;margin:2.5em auto;
padding:0 1.2em;overflow-wrap:break-word}
header{color:#666c74;font-size:.9em}h1{font-size:1.9em;line-height:1.2;margin:.15em 0 .5em}
h2{font-size:1.25em;border-bottom:1px solid #d5d9de;margin:1.8em 0 .6em;padding-bottom:.15em}
h1+h2{font-size:1.5em;border:0;margin-top:0;color:#0a62a9}
h3{font-size:1.05em;margin:1.6em 0 .2em}h3 code{color:#666c74;font-weight:400;font-size:.8em;white-space:nowrap}
h2,h3{break-after:avoid}p{margin:.5em 0}li{margin:.3em 0}
table{border-collapse:collapse;width:100%;margin:.6em 0}tr,li,figure,.tiles,.hours,.lead{break-inside:avoid}
th,td{padding:.25em .55em;text-align:right;border-bottom:1px solid #e8eaed}
th{color:#666c74;font-weight:600;font-size:.9em;vertical-align:bottom;border-color:#b8bdc4}
th:first-child,td:first-child{text-align:left}td{font-variant-numeric:tabular-nums}.total{font-weight:600}
.figures{font-size:.87em}.figures td{white-space:nowrap}.wide{overflow-x:auto}.matrix td+td,.matrix th+th{text-align:center}
pre{background:#f4f5f7;padding:.6em .8em;margin:.4em 0;font-size:.87em;white-space:pre-wrap;overflow-wrap:anywhere}
ins{background:#d9f2d9;text-decoration:none}del{background:#fadcd9;text-decoration:none}
.kept,.gain{color:#00784f}.loss{color:#c0281e}.broken{color:#a51d12;background:#fadcd9;font-weight:600}
.untested,.note{color:#666c74}.note{font-size:.87em}
.notice{background:#fff6dc;border-left:4px solid #e69f00;padding:.5em .8em}
.tiles{display:flex;flex-wrap:wrap;gap:.7em;margin:1em 0}
.tiles div{flex:1 1 9em;border:1px solid #d5d9de;border-radius:6px;padding:.5em .8em;color:#666c74;font-size:.9em}
.tiles strong{display:block;font-size:1.6em;line-height:1.3;color:#1b1f24}
.bar{display:flex;gap:1px;height:1.7em;margin:.3em 0}.bar span{min-width:2px}
.key{font-size:.87em}.key span{display:inline-block;margin-right:1.2em}
.key i{display:inline-block;width:.8em;height:.8em;margin-right:.35em}
dl{display:grid;grid-template-columns:max-content 1fr;gap:.15em 1.5em;margin:.6em 0}dt{color:#666c74}dd{margin:0}
figure{margin:1em 0}figure>svg{display:block;width:100%}svg text{white-space:pre}
@page{margin:16mm 14mm}
@media print{body{font-size:9.5pt;margin:0;padding:0;max-width:none}.wide{overflow:visible}.figures{font-size:.8em}
.figures td:first-child{white-space:normal}.figures td,.figures th{padding:.2em .35em}details{display:none}}
)";

} // namespace quotalab::html
