// Package explorer holds only a benchmark. It measures how quickly the explorer's server answers searches and requests for
// families, with eight clients at once and a lexicon of 280,000 words. It reports the 99th percentile for each kind of
// request, beside that of a server which does nothing. The words come from Debian's package wngerman.
//
//	go test ./bench/explorer -bench .
package explorer
