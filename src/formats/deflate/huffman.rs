//! Writes tokens as one block with its own Huffman codes (RFC 1951, section 3.2.7).

use super::{BitWriter, Bits, END_OF_BLOCK, MAX_MATCH, Token, bucket};

/// No header is longer: 74 bits, and 7 for the length of each of 316 codes.
const MAX_HEADER_BYTES: usize = 300;
/// The most bits that follow the codes of a length and of a distance.
const MAX_EXTRA_BITS: usize = 5 + 13;

pub(super) fn write_block(data: &[u8], tokens: &[Token], out: &mut Vec<u8>) {
    let mut symbol_counts = [0; 286];
    let mut distance_counts = [0; 30];
    symbol_counts[END_OF_BLOCK] = 1;
    for (literals, token) in with_literals(data, tokens) {
        literals.iter().for_each(|byte| symbol_counts[usize::from(*byte)] += 1);
        if token.length > 0 {
            let copies = token.length.div_ceil(MAX_MATCH as u32);
            symbol_counts[length_symbol(token.length).0] += copies;
            distance_counts[distance_symbol(token.distance).0] += copies;
        }
    }
    let symbols = codes(symbol_counts, 15);
    let distances = codes(distance_counts, 15);

    let coded_bits = |counts: &[u32], codes: &[Bits], extra: usize| -> usize {
        counts
            .iter()
            .zip(codes)
            .map(|(count, code)| *count as usize * (code.count as usize + extra))
            .sum()
    };
    let most_bits = coded_bits(&symbol_counts, &symbols, 0)
        + coded_bits(&distance_counts, &distances, MAX_EXTRA_BITS);
    let start = out.len();
    out.resize(start + MAX_HEADER_BYTES + most_bits / 8 + BitWriter::SLACK, 0);
    let length =
        write_tokens(BitWriter::new(&mut out[start..]), data, tokens, &symbols, &distances);
    out.truncate(start + length.expect("the buffer has room for the longest block"));
    // The lengths of the empty stored block.
    out.extend_from_slice(&[0, 0, 0xff, 0xff]);
}

/// Gives the number of bytes written.
fn write_tokens(
    mut writer: BitWriter,
    data: &[u8],
    tokens: &[Token],
    symbols: &[Bits; 286],
    distances: &[Bits; 30],
) -> Option<usize> {
    write_header(&mut writer, symbols, distances)?;
    for (literals, token) in with_literals(data, tokens) {
        writer.put_literals::<3>(literals, symbols)?;
        let (length, length_extra) = length_symbol(token.length.max(3));
        let (distance, distance_extra) = distance_symbol(token.distance.max(1));
        for _ in 0..token.length.div_ceil(MAX_MATCH as u32) {
            writer.put([
                symbols[length].then(length_extra),
                distances[distance].then(distance_extra),
            ])?;
        }
    }
    // An empty stored block follows, since that ends on a whole byte.
    writer.put([symbols[END_OF_BLOCK], Bits::new(0, 3)])?;
    Some(writer.finish())
}

fn with_literals<'a>(
    mut data: &'a [u8],
    tokens: &'a [Token],
) -> impl Iterator<Item = (&'a [u8], Token)> {
    tokens.iter().map(move |token| {
        let literals = &data[..token.literals as usize];
        data = &data[(token.literals + token.length) as usize..];
        (literals, *token)
    })
}

fn length_symbol(length: u32) -> (usize, Bits) {
    if length as usize >= MAX_MATCH { (285, Bits::default()) } else { symbol(length - 3, 2, 257) }
}

fn distance_symbol(distance: u32) -> (usize, Bits) {
    symbol(distance - 1, 1, 0)
}

fn symbol(value: u32, kept: u32, first_symbol: usize) -> (usize, Bits) {
    let (number, count) = bucket(value, kept);
    (first_symbol + number, Bits::new(value as usize, count))
}

fn write_header(writer: &mut BitWriter, symbols: &[Bits], distances: &[Bits]) -> Option<()> {
    const ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
    let lengths: Vec<u32> = symbols.iter().chain(distances).map(|code| code.count).collect();
    let mut entries = Vec::with_capacity(lengths.len());
    for run in lengths.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(138)) {
        match (run[0], run.len()) {
            (0, zeros @ 11..) => entries.push((18, Bits::new(zeros - 11, 7))),
            (0, zeros @ 3..) => entries.push((17, Bits::new(zeros - 3, 3))),
            _ => entries.extend(run.iter().map(|length| (*length as usize, Bits::default()))),
        }
    }
    let mut counts = [0; 19];
    entries.iter().for_each(|(symbol, _)| counts[*symbol] += 1);
    let length_codes = codes(counts, 7);

    // Not the last block; dynamic codes; then how many codes of each kind follow.
    for (value, count) in
        [(0, 1), (2, 2), (symbols.len() - 257, 5), (distances.len() - 1, 5), (ORDER.len() - 4, 4)]
    {
        writer.put([Bits::new(value, count)])?;
    }
    ORDER
        .iter()
        .try_for_each(|symbol| writer.put([Bits::new(length_codes[*symbol].count as usize, 3)]))?;
    entries.iter().try_for_each(|(symbol, extra)| writer.put([length_codes[*symbol], *extra]))
}

/// The canonical code for these counts, with no word longer than `limit`.
fn codes<const N: usize>(mut counts: [u32; N], limit: u32) -> [Bits; N] {
    // Decoders want a complete code, which takes two symbols.
    if counts.iter().filter(|count| **count > 0).count() < 2 {
        counts[..2].iter_mut().for_each(|count| *count += 1);
    }
    let mut leaves: Vec<(u32, usize)> =
        counts.into_iter().zip(0..).filter(|(count, _)| *count > 0).collect();
    leaves.sort_unstable();
    let mut codes = [Bits::default(); N];
    // Flattening the counts shortens the longest words, and keeps the leaves in order.
    let depths =
        (0..32).map(|shift| leaf_depths(leaves.iter().map(|(count, _)| (count >> shift).max(1))));
    let depths = depths
        .into_iter()
        .find(|depths| depths.iter().all(|depth| *depth <= limit))
        .unwrap_or_default();
    let mut next = [0_u32; 17];
    for ((_, symbol), depth) in leaves.iter().zip(depths) {
        codes[*symbol].count = depth;
        next[depth as usize + 1] += 1;
    }
    for length in 1..next.len() {
        next[length] = (next[length - 1] + next[length]) << 1;
    }
    for code in codes.iter_mut().filter(|code| code.count > 0) {
        *code = Bits::of_word(next[code.count as usize] as usize, code.count);
        next[code.count as usize] += 1;
    }
    codes
}

/// Huffman's merging, for weights in rising order. Merged nodes arise in rising order too, so two
/// queues serve.
fn leaf_depths(weights: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut weights: Vec<u32> = weights.collect();
    let leaves = weights.len();
    let mut parents = vec![0; 2 * leaves - 1];
    let mut leaf = 0;
    let mut merged = leaves;
    for node in leaves..parents.len() {
        let mut weight = 0;
        for _ in 0..2 {
            let takes_leaf = leaf < leaves && (merged == node || weights[leaf] <= weights[merged]);
            let child = if takes_leaf { &mut leaf } else { &mut merged };
            parents[*child] = node;
            weight += weights[*child];
            *child += 1;
        }
        weights.push(weight);
    }
    let mut depths = vec![0; parents.len()];
    (0..parents.len() - 1).rev().for_each(|node| depths[node] = depths[parents[node]] + 1);
    depths.truncate(leaves);
    depths
}
