# conda env create -f environment.yml && conda activate taulinor && taulinor lab
name: taulinor
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - anywidget>=0.9.18
  - babel>=2.16
  - filelock>=3.16
  - ipywidgets>=8.1
  - jupyterlab>=4.4
  - lazy-loader>=0.4
  - markupsafe>=2.1
  - networkx>=3.4
  - numba>=0.62
  - numpy>=2.0
  - openpyxl>=3.1
  - pandas>=2.3
  - pillow>=11.1
  - pillow-heif>=1.1
  - platformdirs>=4.2
  - plotly>=6.1
  - pypdf>=5
  - scipy>=1.13
  - threadpoolctl>=3.5
  - tomlkit>=0.13
  - tqdm>=4.66
  - typst-py>=0.15
  - voila>=0.5.8
  - distributed>=2025.1
  - hypothesis>=6.120
  - nbval>=0.11
  - pytest>=8.3
  - pytest-xdist>=3.8
  - pip
  - pip:
      - chardet>=7.8 # newer than conda-forge's
      - -e .[test]
