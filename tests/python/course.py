"""Right submissions, in the styles that courses teach."""


def changed(source, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2]):
        assert old in source, old
        source = source.replace(old, new)
    return source


BY_LOOPS = """
import numpy as np

def compute_cost(x, y, w, b):
    m = x.shape[0]
    total = 0
    for i in range(m):
        total += (w * x[i] + b - y[i]) ** 2
    return total / (2 * m)

def compute_gradient(x, y, w, b):
    m = x.shape[0]
    dj_dw = dj_db = 0
    for i in range(m):
        error = w * x[i] + b - y[i]
        dj_dw += error * x[i]
        dj_db += error
    return dj_dw / m, dj_db / m

def gradient_descent(x, y, w_in, b_in, alpha, num_iters, cost_function, gradient_function):
    w, b = w_in, b_in
    J_history, p_history = [], []
    for i in range(num_iters):
        dj_dw, dj_db = gradient_function(x, y, w, b)
        w = w - alpha * dj_dw
        b = b - alpha * dj_db
        J_history.append(cost_function(x, y, w, b))
        p_history.append([w, b])
        if i % (num_iters // 10) == 0:
            print(f"step {i}: cost {J_history[-1]:0.2e}")
    print("finished at", J_history[-1])
    return w, b, J_history, p_history
"""

BY_ROWS = """
import copy
import numpy as np

def compute_cost(X, y, w, b):
    return sum((np.dot(X[i], w) + b - y[i]) ** 2 for i in range(len(y))) / (2 * len(y))

def compute_gradient(X, y, w, b):
    m, n = X.shape
    dj_dw, dj_db = np.zeros(n), 0.0
    for i in range(m):
        error = np.dot(X[i], w) + b - y[i]
        for j in range(n):
            dj_dw[j] += error * X[i, j] / m
        dj_db += error / m
    return dj_db, dj_dw

def gradient_descent(X, y, w_in, b_in, cost_function, gradient_function, alpha, num_iters):
    w, b = copy.deepcopy(w_in), b_in
    history = []
    for i in range(num_iters):
        history.append(cost_function(X, y, w, b))
        dj_db, dj_dw = gradient_function(X, y, w, b)
        w = w - alpha * dj_dw
        b = b - alpha * dj_db
    return w, b, history
"""

THETA = """
import numpy as np

def computeCost(X, y, theta):
    return np.sum((X @ theta - y) ** 2) / (2 * len(y))

def computeGradient(X, y, theta):
    return X.T @ (X @ theta - y) / len(y)

def gradientDescent(X, y, theta, alpha, iterations):
    J_history = np.zeros((iterations, 1))
    for i in range(iterations):
        theta = theta - alpha * computeGradient(X, y, theta)
        J_history[i] = computeCost(X, y, theta)
    return theta, J_history
"""

ADDS_ONES = """
def predict(row, theta):
    return sum(t * value for t, value in zip(theta, [1] + list(row), strict=True))

def cost(rows, targets, theta):
    return sum((predict(row, theta) - t) ** 2 for row, t in zip(rows, targets)) / (2 * len(rows))

def gradient_descent(rows, targets, theta, learning_rate=0.01, epochs=1000, tol=1e-3):
    for _ in range(epochs):
        errors = [predict(row, theta) - t for row, t in zip(rows, targets)]
        columns = [[1] * len(rows), *zip(*rows)]
        slopes = [sum(e * v for e, v in zip(errors, column)) / len(rows) for column in columns]
        if max(map(abs, slopes)) < tol:
            break
        theta = [t - learning_rate * slope for t, slope in zip(theta, slopes)]
    return theta
"""

OCTAVE = """
import numpy as np

def computeCost(X, y, theta):
    errors = X.dot(theta) - y
    return errors.T.dot(errors) / (2 * len(y))

def gradientDescent(X, y, theta, alpha, m, num_iters):
    for _ in range(num_iters):
        errors = X.dot(theta) - y
        theta[0] -= alpha * errors.sum() / m
        theta[1] -= alpha * (errors * X[:, 1]).sum() / m
    return theta
"""

MATRIX = """
import numpy as np

def computeCost(X, y, theta):
    return np.sum(np.power(X * theta.T - y, 2)) / (2 * len(X))

def gradientDescent(X, y, theta, alpha, iters):
    cost = np.zeros(iters)
    for i in range(iters):
        theta = theta - alpha / len(X) * (X * theta.T - y).T * X
        cost[i] = computeCost(X, y, theta)
    return theta, cost

X = np.matrix(data.values)
"""
