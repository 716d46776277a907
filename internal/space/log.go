package space

import "math"

const logTableBits = 12

var logTable = func() (table [1 << logTableBits]float32) {
	for i := range table {
		table[i] = float32(math.Log2(1 + (float64(i)+0.5)/float64(len(table))))
	}
	return table
}()

// log2 looks up the base-2 logarithm of a positive number in a table, to within 0.0002. Every cell needs three
// logarithms, and exact ones would take a third of the time.
func log2(x float64) float32 {
	bits := math.Float64bits(x)
	return float32(int(bits>>52)-1023) + logTable[bits>>(52-logTableBits)%uint64(len(logTable))]
}
