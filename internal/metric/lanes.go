package metric

const (
	widestLane = 64
	// blockSize is the number of uint64s that compare takes at a time.
	blockSize = 8
)

// lanes describes how words of one length are packed side by side into a uint64, so that one instruction works on them
// all. Each word has a lane of 8, 16, 32 or 64 bits, with a bit for each of its characters. So eight words as long as
// govern fit, or four as long as governable. A lane has at least one spare bit, which keeps a carry out of the next
// lane.
type lanes struct {
	length, width int
	// used has the bits that stand for characters, and lowest has bit 0 of each lane.
	used, lowest uint64
	// folds are the shifts that add up the bytes of a lane. After x += x >> fold for each of them, the first byte of each
	// lane holds the sum. Narrow lanes need fewer than three, so the rest are 64, which adds nothing.
	folds [3]uint64
}

func lanesFor(length int) lanes {
	l := lanes{length: length, width: 8, folds: [3]uint64{64, 64, 64}}
	for i := 0; l.width <= length; i++ {
		l.folds[i] = uint64(l.width)
		l.width *= 2
	}
	for at := 0; at < 64; at += l.width {
		l.lowest |= 1 << at
	}
	l.used = l.lowest * (1<<length - 1)
	return l
}

// compareGo finds the length of the longest common subsequence (LCS) of a query with each word in len(hits) blocks. It
// uses the bit-vector method of Crochemore et al. (2001): a lane starts with all its bits set, each character of the
// query updates it, and the number of bits that end up clear is the LCS.
//
// query has a row for each of the query's characters, which marks where the words have that character. The rows are
// read from index start. Each word's LCS is written to the first byte of its lane in common. hits has a bit for each
// byte of common, which is set if that byte is an LCS of at least needed. needed must be from 1 to 63.
func compareGo(l *lanes, query [][]uint64, start, needed int, common, hits []uint64) {
	used, lift := l.used, l.lowest*uint64(0x80-needed)
	step := func(v, matches uint64) uint64 { return (v + v&matches | v&^matches) & used }
	clear(hits)
	for i := 0; i < len(hits)*blockSize; i += 4 {
		a, b, c, d := used, used, used, used
		for _, row := range query {
			matches := (*[4]uint64)(row[start+i:])
			a, b, c, d = step(a, matches[0]), step(b, matches[1]), step(c, matches[2]), step(d, matches[3])
		}
		for j, v := range [4]uint64{a, b, c, d} {
			count := bitsInEachByte(v ^ used)
			for width := 8; width < l.width; width *= 2 {
				count += count >> width
			}
			common[i+j] = count
			// Adding lift sets the top bit of each count that reaches needed. The multiplication gathers those bits into one
			// byte.
			reached := (count + lift) >> 7 & l.lowest
			hits[i/blockSize] |= reached * 0x0102040810204080 >> 56 << ((i + j) % blockSize * 8)
		}
	}
}

func bitsInEachByte(x uint64) uint64 {
	x -= x >> 1 & 0x5555555555555555
	x = x&0x3333333333333333 + x>>2&0x3333333333333333
	return (x + x>>4) & 0x0f0f0f0f0f0f0f0f
}
