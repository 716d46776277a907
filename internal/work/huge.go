package work

// HugePages asks the system to keep an array in huge memory pages, if it has them, and returns the array. Without them,
// a program that reads a large array at random spends most of its time on translating addresses.
func HugePages[T any](array []T) []T {
	advise(array)
	return array
}
