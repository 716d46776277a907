"""Give each word a vector from a sentence encoder, with no context, and write those in word2vec's binary format."""

from collections import defaultdict
from collections.abc import Iterator

ENCODER = "sentence-transformers/LaBSE"
BATCH = 128


def encode(words: list[str]) -> Iterator[bytes]:
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(ENCODER, model_kwargs={"dtype": "bfloat16"})
    # Words with the same number of tokens are encoded together, so that no time goes to padding.
    by_length: dict[int, list[str]] = defaultdict(list)
    for word, tokens in zip(words, model.tokenizer(words)["input_ids"], strict=True):
        by_length[len(tokens)].append(word)
    yield b"%d %d\n" % (len(words), model.get_sentence_embedding_dimension())
    for _, alike in sorted(by_length.items()):
        for start in range(0, len(alike), BATCH):
            batch = alike[start : start + BATCH]
            vectors = model.encode(batch, batch_size=BATCH, convert_to_tensor=True).float().numpy().astype("<f4")
            for word, vector in zip(batch, vectors, strict=True):
                yield word.encode() + b" " + vector.tobytes() + b"\n"
