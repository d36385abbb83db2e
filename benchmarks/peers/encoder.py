"""A sentence encoder of MiniLM's size, written as people do, with no thought of fusion."""

from mxnet import gluon, np, npx
from mxnet.gluon import nn

WORDS, POSITIONS, WIDTH, HEADS, LAYERS = 30522, 512, 384, 12, 6
KEEP, REST = -2, -1


def dense(units: int, inputs: int) -> nn.Dense:
    return nn.Dense(units, in_units=inputs, flatten=False)


class Layer(gluon.HybridBlock):
    def __init__(self) -> None:
        super().__init__()
        self.query, self.key, self.value, self.mix = (dense(WIDTH, WIDTH) for _ in range(4))
        self.grow, self.shrink = dense(4 * WIDTH, WIDTH), dense(WIDTH, 4 * WIDTH)
        self.first_norm, self.second_norm = nn.LayerNorm(), nn.LayerNorm()

    def forward(self, x: np.ndarray) -> np.ndarray:
        def by_head(a: np.ndarray) -> np.ndarray:
            return npx.reshape(a, (KEEP, KEEP, HEADS, REST)).transpose(0, 2, 1, 3)

        query, key, value = by_head(self.query(x)), by_head(self.key(x)), by_head(self.value(x))
        scores = np.matmul(query, key.transpose(0, 1, 3, 2)) * (WIDTH / HEADS) ** -0.5
        attended = np.matmul(npx.softmax(scores), value).transpose(0, 2, 1, 3)
        x = self.first_norm(x + self.mix(npx.reshape(attended, (KEEP, KEEP, REST))))
        return self.second_norm(x + self.shrink(npx.leaky_relu(self.grow(x), act_type="gelu")))


class Encoder(gluon.HybridBlock):
    def __init__(self) -> None:
        super().__init__()
        self.words, self.positions = nn.Embedding(WORDS, WIDTH), nn.Embedding(POSITIONS, WIDTH)
        self.norm = nn.LayerNorm()
        self.layers = nn.HybridSequential()
        self.layers.add(*(Layer() for _ in range(LAYERS)))

    def forward(self, ids: np.ndarray) -> np.ndarray:
        x = self.norm(self.words(ids) + self.positions(npx.arange_like(ids, axis=1)))
        return self.layers(x).mean(axis=1)
