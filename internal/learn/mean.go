package learn

// A Mean is a weighted mean that is still being added to.
type Mean struct{ Sum, Weight float32 }

// Add counts one more value.
func (m *Mean) Add(value, weight float32) { m.Sum, m.Weight = m.Sum+value*weight, m.Weight+weight }

// Smoothed returns the mean with one extra observation of prior, so that a mean of few values stays near that.
func (m Mean) Smoothed(prior float32) float32 { return (m.Sum + prior) / (m.Weight + 1) }

// Plain returns the mean of the values alone, or 0 if there are none.
func (m Mean) Plain() float32 { return m.Sum / max(m.Weight, 1e-6) }
