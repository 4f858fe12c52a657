//! A report as one HTML file, which loads nothing and runs no script.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Report, ReportBlock, ReportMedium, Table, TableCell, interval, percentiles, plot};
use crate::simulate::units::word;

impl Report {
    pub fn html(&self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" data-generator="dg simulate" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:";
                    title { (self.title) }
                    style { (PreEscaped(include_str!("report.css"))) }
                }
                body {
                    header { h1 { (self.title) } p { (self.subtitle) } }
                    main {
                        (self.opening())
                        @for section in &self.sections {
                            @let blocks: Vec<Markup> = section.blocks_for(ReportMedium::Page).filter_map(block).collect();
                            @if !blocks.is_empty() {
                                section { h2 { (section.title) } .blocks { @for block in blocks { (block) } } }
                            }
                        }
                        section.assumptions {
                            h2 { "Assumptions" }
                            ul { @for assumption in &self.assumptions { li { (assumption) } } }
                            @if let Some(replay) = &self.replay { p { (replay) } }
                        }
                    }
                }
            }
        };
        page.into_string()
    }

    fn opening(&self) -> Markup {
        html! {
            ul.findings {
                @for finding in &self.findings {
                    li class=(word(&finding.level)) {
                        b { (word(&finding.level)) }
                        div { (finding.message) @if let Some(advice) = &finding.advice { p { (advice) } } }
                    }
                }
            }
            dl.metrics {
                @for &(label, unit, estimate) in &self.metrics {
                    div {
                        dt { (label) }
                        dd { (unit.show(estimate.value)) small title="95% interval" { (interval(unit, estimate)) } }
                    }
                }
            }
            p.aside { "Under each figure is its 95% interval." }
        }
    }
}

fn block(block: &ReportBlock) -> Option<Markup> {
    Some(match block {
        ReportBlock::Text(text) => html! { p.wide { (text) } },
        ReportBlock::Table(shown) => (!shown.rows.is_empty()).then(|| table(shown))?,
        ReportBlock::Histogram { title, unit, distribution } => html! {
            figure {
                figcaption { (title) small { (percentiles(*unit, distribution)) } }
                (plot::histogram(*unit, distribution)?)
            }
        },
        ReportBlock::Curve(curve) => {
            html! { figure { figcaption { (curve.title) } (plot::curve(curve)?) } }
        }
        ReportBlock::Figure { title, svg } => {
            html! { figure.wide { figcaption { (title) } (svg) } }
        }
    })
}

fn table(table: &Table) -> Markup {
    let amount = |amount: &f64| {
        format!("--amount:{:.3}", if amount.is_nan() { 0.0 } else { amount.clamp(0.0, 1.0) })
    };
    html! {
        .table.wide[table.headings.len() > 5] tabindex="0" {
            table {
                thead { tr {
                    @for (place, heading) in table.headings.iter().enumerate() {
                        th.figure[table.is_figure(place)] scope="col" { (heading) }
                    }
                } }
                tbody { @for row in &table.rows { tr {
                    @for cell in row {
                        @match cell {
                            TableCell::Name(text) => td { (text) },
                            TableCell::Figure(text) => td.figure { (text) },
                            TableCell::Bar(text, length) => td.figure { (text) span.bar style=(amount(length)) {} },
                            TableCell::Heat(text, strength) => td.figure.heat style=(amount(strength)) { (text) },
                        }
                    }
                    @for _ in row.len()..table.headings.len() { td {} }
                } } }
            }
        }
    }
}
