// Package svm holds only a test and a benchmark, which compare wordkin's support vector machine with LIBSVM. The test checks
// that the two classify generated examples alike. The benchmark times both as they train on a lexicon's labelled pairs, with
// the features of Zeller et al. (2014). Both need svm-train and svm-predict, from Debian's package libsvm-tools.
//
//	go test ./bench/svm -bench . -lexicon $PWD/de.wk -labels $DATA/de/pairs-labelled.tsv
package svm
