"""The pieces that a script is made of. Their imports are gathered at its top."""

DATA = """\
names = $names
data = np.array([  # x1, x2, and the place of the class in names
$rows])
points, classes = data[:, :2], data[:, 2].astype(int)

# Two classes share one output, which is positive for the first. More classes have one each.
membership = classes[:, None] == np.arange(1 if len(names) == 2 else len(names))
"""

UNSCALED = "centre, spread = np.zeros(2), np.ones(2)  # the points are not standardised\n"

CENTRED = "centre, spread = points.mean(axis=0), np.ones(2)  # a shift only saves rounding\n"

STANDARDISED = """\
centre = points.mean(axis=0)
spread = np.where(np.ptp(points, axis=0) > 0, points.std(axis=0), 1.0)
"""

BASIS = """\
terms = {  # each is a sum of x1**a * x2**b
$terms}


def basis(p):
    x1, x2 = ((p - centre) / spread).T
    return np.column_stack([sum(x1**a * x2**b for a, b in term) for term in terms.values()])


X = basis(points)
"""

RIDGE = """\
from sklearn.linear_model import Ridge
model = Ridge(alpha=ridge, solver="svd").fit(X[:, 1:], targets)
W = np.column_stack([model.intercept_, np.atleast_2d(model.coef_)])
"""

SMALLEST_WEIGHTS = """\
W = np.linalg.lstsq(X, targets, rcond=1e-12)[0].T  # X lacks rank: the minimum-norm solution
"""

LOGISTIC = """\
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
C = 1 / ridge if ridge else np.inf
model = LogisticRegression(solver="newton-cholesky", tol=1e-10, max_iter=1000)
# scikit-learn 1.10 replaces C by alpha = 1/C.
model.set_params(**({"alpha": 1 / C} if "alpha" in model.get_params() else {"C": C}))
pca = PCA(svd_solver="full")  # a shift and a rotation: the same answer, with less rounding
model.fit(pca.fit_transform(X[:, 1:]), membership[:, 0] if len(names) == 2 else classes)
slopes = model.coef_ @ pca.components_
W = np.column_stack([model.intercept_ - slopes @ pca.mean_, slopes])
"""

ACTIVATIONS = {
    "tanh-glm": "g, slope = np.tanh, lambda y: 1 - y**2\n",
    "sigmoid-glm": "from scipy.special import expit\ng, slope = expit, lambda y: y * (1 - y)\n",
    "logistic-regression": """\
from scipy.special import expit, softmax
g = expit if len(names) == 2 else lambda a: softmax(a, axis=1)
slope = np.ones_like  # it cancels in the gradient of the cross-entropy
""",
}

NONLINEAR_SQUARES = """\
from scipy.optimize import least_squares
shrink = np.sqrt(ridge) * np.eye(len(terms))[1:]  # never the bias


def residuals(w, t):
    return np.concatenate([g(X @ w) - t, shrink @ w])


def jacobian(w, t):
    return np.vstack([slope(g(X @ w))[:, None] * X, shrink])


# The loss has local minima, so start at the playground's. Start at zeros to find SciPy's own.
starts = np.array($starts)
W = np.array([
    least_squares(residuals, start, jacobian, args=(t,), x_scale="jac", ftol=1e-12).x
    for start, t in zip(starts, targets.T)
])
"""

DESCENT = """\
W = np.tile($start, (targets.shape[1], 1))
for _ in range($steps):
    y = g(X @ W.T)
    gradient = ((y - targets) * slope(y)).T @ X
    gradient[:, 1:] += ridge * W[:, 1:]
    W = W - $rate * gradient / len(X)
"""

GAUSSIAN = """\
priors, shared = $priors, $shared
groups = [X[classes == k, 1:3] for k in range(len(names))]
covariances = [np.cov(group.T, bias=True) for group in groups]  # maximum likelihood
if shared:
    pooled = np.average(covariances, axis=0, weights=np.bincount(classes))
    covariances = [pooled] * len(names)
W = []
for group, covariance, prior in zip(groups, covariances, priors):
    variances, axes = np.linalg.eigh(covariance)
    variances = np.maximum(variances, $floor)  # points on a line have no width
    P, mean = axes / variances @ axes.T, group.mean(axis=0)
    normaliser = np.sqrt(np.prod(2 * np.pi * variances)) * spread.prod()
    bias = np.log(prior / normaliser) - mean @ P @ mean / 2
    W.append([bias, *(P @ mean), -P[0, 0] / 2, -P[0, 1], -P[1, 1] / 2][: len(terms)])
W = np.array([np.subtract(*W)] if len(names) == 2 else W)
"""

WEIGHTS = """\
from numpy.polynomial.polynomial import polypow

def discriminant(p):
    return basis(p) @ W.T


weights = {}  # multiplied out, in plot units
first, second = np.column_stack([-centre / spread, 1 / spread])
for w, term in zip(W.T, terms.values()):
    for a, b in term:
        for powers, share in np.ndenumerate(np.outer(polypow(first, a), polypow(second, b))):
            if share:
                weights[powers] = weights.get(powers, 0) + share * w
for (a, b), w in weights.items():
    print(f"weight of x1^{a} x2^{b}:", *w)
"""

ONE_VS_REST = """\
X = (points - centre) / spread
tasks = [(X, np.where(member, 1, -1)) for member in membership.T]
"""

ONE_VS_ONE = """\
from itertools import combinations
X = (points - centre) / spread
pairs = list(combinations(range(len(names)), 2))
tasks = []
for j, k in pairs:
    rows = (classes == j) | (classes == k)
    tasks.append((X[rows], np.where(classes[rows] == j, 1, -1)))
"""

SVC = """\
from sklearn.svm import SVC
machines = [SVC(C=C, $kernel, tol=1e-6).fit(x, t) for x, t in tasks]


def discriminant(p):
    return np.column_stack([svc.decision_function((p - centre) / spread) for svc in machines])


for svc in machines:
    print("support vectors:", len(svc.support_))
"""

BIAS = '    print("w0:", svc.intercept_[0])\n'

LINE_WEIGHTS = """\
    w = svc.coef_[0] / spread
    print("w:", *w, "w0:", svc.intercept_[0] - w @ centre)  # in plot units
"""

SIGMOID_SVM = """\
from sklearn.metrics.pairwise import sigmoid_kernel
# This kernel is not positive semi-definite, so the optimum is local, and
# SVC(kernel="sigmoid") may stop at another. These are the playground's multipliers, by row.
alphas = $alphas
biases = $biases


def discriminant(p):
    outputs = []
    for (x, t), alpha, bias in zip(tasks, alphas, biases):
        rows = list(alpha)
        kernel = sigmoid_kernel((p - centre) / spread, x[rows], gamma=$gamma, coef0=$coef0)
        outputs.append(kernel @ (t[rows] * list(alpha.values())) + bias)
    return np.column_stack(outputs)


for alpha, bias in zip(alphas, biases):
    print("support vectors:", len(alpha), "w0:", bias)
"""

_REPORT = """

print("training error:", np.mean(predict(points) != classes))
"""

RULE = (
    """
def predict(p):
    y = discriminant(p)
    return np.where(y[:, 0] > 0, 0, 1) if len(names) == 2 else y.argmax(axis=1)
"""
    + _REPORT
)

VOTING_RULE = (
    """
def predict(p):
    votes, totals = np.zeros((2, len(names), len(p)))
    for y, (j, k) in zip(discriminant(p).T, pairs):
        votes[[j, k]] += [y > 0, y <= 0]
        totals[[j, k]] += [y, -y]
    return (votes + totals / (3 * (np.abs(totals) + 1))).argmax(axis=0)  # totals break ties
"""
    + _REPORT
)
