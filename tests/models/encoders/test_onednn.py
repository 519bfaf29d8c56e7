import torch

from cueforge.models.encoders.onednn import speed_up


@torch.no_grad()
def test_its_layers_give_what_torchs_own_give():
    torch.manual_seed(0)
    model = torch.nn.Sequential(torch.nn.Linear(48, 96), torch.nn.GELU(), torch.nn.Linear(96, 1, bias=False))
    inputs = torch.randn(3, 7, 48)
    cases = inputs, inputs[:, 0], inputs.transpose(0, 1)
    expected = [model(one) for one in cases]
    speed_up(model)
    torch.testing.assert_close([model(one) for one in cases], expected)
