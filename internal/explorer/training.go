package explorer

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"sync"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/validate"
)

// A trainer remembers the latest training runs since the server started, and the model of the last one. The mutex busy
// is held during training, so that only one run goes on at a time.
type trainer struct {
	busy  sync.Mutex
	mutex sync.Mutex // guards the rest
	runs  []wordkin.Training
	model *wordkin.Model
}

const runsKept = 20

type trainingAnswer struct {
	// Runs has the newest first.
	Runs []wordkin.Training `json:"runs"`
	// Fewest is how many labels training needs.
	Fewest int `json:"fewest"`
}

func (e *explorer) listRuns(*request) (trainingAnswer, error) {
	e.trainer.mutex.Lock()
	defer e.trainer.mutex.Unlock()
	return trainingAnswer{append([]wordkin.Training{}, e.trainer.runs...), validate.MinLabels}, nil
}

func (e *explorer) train(r *request) (trainingAnswer, error) {
	t := &e.trainer
	if !t.busy.TryLock() {
		return trainingAnswer{}, failf(http.StatusConflict, "a model is being trained already")
	}
	defer t.busy.Unlock()
	labels, err := e.labels.Read()
	if err != nil {
		return trainingAnswer{}, err
	}
	if len(labels) < validate.MinLabels {
		return trainingAnswer{}, failf(http.StatusUnprocessableEntity, "training needs %d labels, and there are %d",
			validate.MinLabels, len(labels))
	}
	// We train on the lexicon without the explorer's corrections, so that `wordkin train` would give the same model.
	model, err := e.built.Train(r.Context(), wordkin.TrainOptions{Labels: e.Files.Labels})
	if err != nil {
		return trainingAnswer{}, failf(http.StatusUnprocessableEntity, "%v", err)
	}
	t.mutex.Lock()
	t.runs, t.model = slices.Insert(t.runs[:min(len(t.runs), runsKept-1)], 0, model.Training), model
	t.mutex.Unlock()
	return e.listRuns(r)
}

// checkModelPath refuses a path that holds anything but a model, because saving a model would overwrite it.
func checkModelPath(path string) error {
	if info, err := os.Stat(path); err == nil && info.Size() > 0 {
		content, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if _, err := validate.Unmarshal(content); err != nil {
			return fmt.Errorf("%s is not a model that this version reads, and saving one would replace it; name another file with --save-model",
				path)
		}
	}
	return nil
}

type modelAnswer struct {
	Path string `json:"path"`
	// Command writes a lexicon that has the model, with the labels and corrections.
	Command string `json:"command"`
}

func (e *explorer) saveModel(r *request) (modelAnswer, error) {
	e.trainer.mutex.Lock()
	defer e.trainer.mutex.Unlock()
	if e.trainer.model == nil {
		return modelAnswer{}, failf(http.StatusConflict, "no model has been trained yet")
	}
	err := e.trainer.model.Save(r.Context(), e.Files.Model)
	return modelAnswer{e.Files.Model, e.command()}, err
}
